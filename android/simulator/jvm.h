/* Between the JNI plumbing in jvm.c and the behaviour of Android's classes in the files named below. */
#pragma once
#include "simulator.h"

typedef struct Class Class;

/* Any Java object, a class among them. Nothing is ever collected. */
typedef struct Object {
    const Class *class;
    /* The class that a Class object stands for. */
    const Class *meaning;
    /* A string's bytes, or how the object appears in a report. */
    const char *text;
    ARect edges;
    /* Whatever else the file that made the object keeps in it. */
    void *state;
} Object;

struct Class {
    const char *name, *supertype;
    Object object;
};

typedef struct {
    const char *kind, *class, *name, *descriptor;
} Member;

Object *new_object(const char *class, const char *text);
Object *class_object(const char *name);
JNIEnv *jvm_environment(void);
/* A function that the library has registered. */
void *jvm_native(const char *class, const char *method);
/* Leaves an exception pending on this thread. */
void throw_exception(void);

static inline const char *text_of(jvalue value) { return ((Object *)value.l)->text; }
static inline jvalue object(const char *class, const char *text) {
    return (jvalue){.l = (jobject)new_object(class, text)};
}
static inline jvalue holding(const char *class, void *state) {
    jvalue result = object(class, NULL);
    ((Object *)result.l)->state = state;
    return result;
}

/* Each does what the method does, where a test needs more than a new object or a zero, and says whether it did. */
bool java_call(const Member *, Object *self, const jvalue *arguments, jvalue *result);
bool accessibility_call(const Member *, Object *self, const jvalue *arguments, jvalue *result);
bool intents_call(const Member *, Object *self, const jvalue *arguments, jvalue *result);
bool providers_call(const Member *, Object *self, const jvalue *arguments, jvalue *result);
jvalue java_field(const Member *, Object *self);
bool intents_field(const Member *, Object *self, jvalue *result);
