/* A JNI function table that knows only the members in java-api.txt. Like Android's CheckJNI, it
 * refuses a call of the wrong kind, on the wrong class, or with an exception pending. */
#include "jvm.h"

enum { MAX_ENTRIES = 400 };
static Class classes[MAX_ENTRIES];
static Member members[MAX_ENTRIES];
static int class_count, member_count;
static const char *_Atomic throwing_method;
static struct {
    const char *class, *name;
    void *function;
} natives[MAX_ENTRIES];
static int native_count;
static _Thread_local Object *pending;
static _Thread_local bool is_attached;

static Class *find_class(const char *name) {
    for (int index = 0; name && index < class_count; index++)
        if (!strcmp(classes[index].name, name)) return &classes[index];
    return NULL;
}

static bool is_a(const Class *class, const char *name) {
    for (; class; class = find_class(class->supertype))
        if (!strcmp(class->name, name)) return true;
    return !strcmp(name, "java/lang/Object");
}

Object *class_object(const char *name) {
    Class *class = find_class(name);
    if (!class) fault("the class %s is not in java-api.txt", name);
    class->object = (Object){.class = find_class("java/lang/Class"), .meaning = class, .text = class->name};
    return &class->object;
}

Object *new_object(const char *class, const char *text) {
    Object *object = calloc(1, sizeof *object);
    *object = (Object){.class = class_object(class)->meaning, .text = text ? strdup(text) : NULL};
    return object;
}

void throw_exception(void) { pending = new_object("java/lang/Throwable", NULL); }

static void require_no_exception(void) {
    if (pending) fault("a JNI call was made with an exception pending");
}

static Member *find_member(jclass holder, const char *name, const char *descriptor, const char *kinds) {
    require_no_exception();
    const Class *class = ((Object *)holder)->meaning;
    for (Member *member = members; member < members + member_count; member++) {
        bool is_inherited = strcmp(name, "<init>") ? is_a(class, member->class) : !strcmp(class->name, member->class);
        char kind[32];
        snprintf(kind, sizeof kind, " %s ", member->kind);
        if (is_inherited && strstr(kinds, kind) && !strcmp(member->name, name) &&
            !strcmp(member->descriptor, descriptor)) {
            report("member %s %s %s", member->class, name, descriptor);
            return member;
        }
    }
    fault("%s %s %s is not in java-api.txt as one of%s", class->name, name, descriptor, kinds);
}

/* The class named at `at`, which moves past it. */
static char *take_class_name(const char **at) {
    const char *end = strchr(*at, ';');
    char *name = strndup(*at + 1, end - *at - 1);
    *at = end + 1;
    return name;
}

/* Checks the arguments' classes and reports the call. Returns the descriptor of the result. */
static const char *announce(const Member *member, const jvalue *argument) {
    char *text;
    size_t length;
    FILE *line = open_memstream(&text, &length);
    const char *at = member->descriptor + 1;
    for (; *at != ')'; argument++) {
        if (*at == '[') {
            if (argument->l && at[1] != 'I') fault("only arrays of int are simulated");
            at++;
        }
        if (*at != 'L') {
            fprintf(line, " %d", *at++ == 'Z' ? argument->z : argument->i);
            continue;
        }
        char *wanted = take_class_name(&at);
        Object *object = (Object *)argument->l;
        if (object && !is_a(object->class, wanted))
            fault("%s got a %s for a %s", member->name, object->class->name, wanted);
        fprintf(line, " %s", !object ? "null" : object->text ? object->text : object->class->name);
        free(wanted);
    }
    fclose(line);
    report("java %s%s", member->name, text);
    free(text);
    return at + 1;
}

static jvalue invoke(jobject receiver, jmethodID id, const jvalue *arguments, char result_kind) {
    require_no_exception();
    const Member *member = (Member *)id;
    Object *self = (Object *)receiver;
    if (strcmp(member->kind, "static") && (!self || !is_a(self->class, member->class)))
        fault("%s has the wrong receiver", member->name);
    if (!strcmp(member->kind, "view") && !is_main_thread()) fault("%s was called off the main thread", member->name);
    const char *result_type = announce(member, arguments);
    if (*result_type != result_kind) fault("%s was called for the wrong type of result", member->name);

    jvalue result = {0};
    if (throwing_method && !strcmp(throwing_method, member->name)) throw_exception();
    else if (!java_call(member, self, arguments, &result) && result_kind == 'L')
        result.l = (jobject)new_object(take_class_name(&result_type), NULL);
    return result;
}

static jvalue read_field(jobject self, jfieldID id, char kind) {
    require_no_exception();
    const Member *member = (Member *)id;
    if (!self || !is_a(((Object *)self)->class, member->class) || *member->descriptor != kind)
        fault("%s was read wrongly", member->name);
    return java_field(member, (Object *)self);
}

#define CALL(Type, type, kind, part)                                                                                   \
    static type Call##Type##MethodA(JNIEnv *env, jobject self, jmethodID id, const jvalue *arguments) {                \
        return invoke(self, id, arguments, kind).part;                                                                 \
    }
CALL(Object, jobject, 'L', l)
CALL(Int, jint, 'I', i)
CALL(Boolean, jboolean, 'Z', z)
static void CallVoidMethodA(JNIEnv *env, jobject self, jmethodID id, const jvalue *arguments) {
    invoke(self, id, arguments, 'V');
}

static jobject NewObjectA(JNIEnv *env, jclass class, jmethodID id, const jvalue *arguments) {
    jobject object = (jobject)new_object(((Object *)class)->meaning->name, NULL);
    invoke(object, id, arguments, 'V');
    return pending ? NULL : object;
}

static jmethodID GetMethodID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return (jmethodID)find_member(class, name, descriptor, " method view ");
}
static jmethodID GetStaticMethodID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return (jmethodID)find_member(class, name, descriptor, " static ");
}
static jfieldID GetFieldID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return (jfieldID)find_member(class, name, descriptor, " field ");
}
static jfieldID GetStaticFieldID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return (jfieldID)find_member(class, name, descriptor, " static-field ");
}

static jint GetIntField(JNIEnv *env, jobject self, jfieldID id) { return read_field(self, id, 'I').i; }
static jfloat GetFloatField(JNIEnv *env, jobject self, jfieldID id) { return read_field(self, id, 'F').f; }
static jobject GetObjectField(JNIEnv *env, jobject self, jfieldID id) { return read_field(self, id, 'L').l; }
static jint GetVersion(JNIEnv *env) { return JNI_VERSION_1_6; }
static jclass FindClass(JNIEnv *env, const char *name) {
    require_no_exception();
    return (jclass)class_object(name);
}
static jclass GetObjectClass(JNIEnv *env, jobject self) { return (jclass)class_object(((Object *)self)->class->name); }
static jboolean IsInstanceOf(JNIEnv *env, jobject self, jclass class) {
    return !self || is_a(((Object *)self)->class, ((Object *)class)->meaning->name);
}
static jboolean IsAssignableFrom(JNIEnv *env, jclass from, jclass to) {
    return is_a(((Object *)from)->meaning, ((Object *)to)->meaning->name);
}
static jboolean IsSameObject(JNIEnv *env, jobject a, jobject b) { return a == b; }
static jobject same(JNIEnv *env, jobject self) { return self; }
static void forget(JNIEnv *env, jobject self) {}
static jint PushLocalFrame(JNIEnv *env, jint capacity) { return 0; }
static jboolean ExceptionCheck(JNIEnv *env) { return pending != NULL; }
static jthrowable ExceptionOccurred(JNIEnv *env) { return (jthrowable)pending; }
static void ExceptionClear(JNIEnv *env) { pending = NULL; }
static void ExceptionDescribe(JNIEnv *env) { report("exception"); }
static jstring NewStringUTF(JNIEnv *env, const char *text) {
    require_no_exception();
    return (jstring)new_object("java/lang/String", text);
}
static const char *GetStringUTFChars(JNIEnv *env, jstring self, jboolean *is_copy) {
    if (is_copy) *is_copy = JNI_FALSE;
    return ((Object *)self)->text;
}
static void ReleaseStringUTFChars(JNIEnv *env, jstring self, const char *text) {}
static jint RegisterNatives(JNIEnv *env, jclass class, const JNINativeMethod *methods, jint count) {
    for (int index = 0; index < count; index++, native_count++) {
        natives[native_count].class = ((Object *)class)->meaning->name;
        natives[native_count].name = strdup(methods[index].name);
        natives[native_count].function = methods[index].fnPtr;
    }
    return 0;
}

static jobject NewDirectByteBuffer(JNIEnv *env, void *bytes, jlong count) {
    if (count < 4 || memcmp(bytes, "dex\n", 4)) fault("the only buffer that is simulated holds a class");
    return (jobject)new_object("java/nio/ByteBuffer", NULL);
}

/* The only one is the window's place on the screen, which is the corner. */
static jintArray NewIntArray(JNIEnv *env, jsize count) { return (jintArray)new_object("java/lang/Object", NULL); }
static void GetIntArrayRegion(JNIEnv *env, jintArray self, jsize first, jsize count, jint *out) {
    memset(out, 0, count * sizeof *out);
}
static jint GetJavaVM(JNIEnv *env, JavaVM **out);
static void missing(void) { fault("a JNI function that is not simulated was called"); }

#define OWN(name) .name = name
static struct JNINativeInterface_ functions = {
    OWN(GetVersion),
    OWN(FindClass),
    OWN(GetObjectClass),
    OWN(IsInstanceOf),
    OWN(IsAssignableFrom),
    OWN(IsSameObject),
    OWN(GetMethodID),
    OWN(GetStaticMethodID),
    OWN(GetFieldID),
    OWN(GetStaticFieldID),
    OWN(GetIntField),
    OWN(GetFloatField),
    OWN(GetObjectField),
    OWN(NewObjectA),
    OWN(CallObjectMethodA),
    OWN(CallIntMethodA),
    OWN(CallBooleanMethodA),
    OWN(CallVoidMethodA),
    .CallStaticObjectMethodA = CallObjectMethodA,
    .CallStaticBooleanMethodA = CallBooleanMethodA,
    .CallStaticIntMethodA = CallIntMethodA,
    .NewGlobalRef = same,
    .NewLocalRef = same,
    .NewWeakGlobalRef = same,
    .DeleteWeakGlobalRef = forget,
    .PopLocalFrame = same,
    .DeleteGlobalRef = forget,
    .DeleteLocalRef = forget,
    OWN(PushLocalFrame),
    OWN(ExceptionCheck),
    OWN(ExceptionOccurred),
    OWN(ExceptionClear),
    OWN(ExceptionDescribe),
    OWN(NewStringUTF),
    OWN(GetStringUTFChars),
    OWN(ReleaseStringUTFChars),
    OWN(RegisterNatives),
    OWN(NewDirectByteBuffer),
    OWN(NewIntArray),
    OWN(GetIntArrayRegion),
    OWN(GetJavaVM),
};
static JNIEnv environment = &functions;

static jint GetEnv(JavaVM *vm, void **env, jint version) {
    bool is_known = is_attached || is_main_thread();
    *env = is_known ? &environment : NULL;
    return is_known ? JNI_OK : JNI_EDETACHED;
}
static jint AttachCurrentThread(JavaVM *vm, void **env, void *arguments) {
    is_attached = true;
    *env = &environment;
    return JNI_OK;
}
static jint DetachCurrentThread(JavaVM *vm) {
    is_attached = false;
    return JNI_OK;
}

static const struct JNIInvokeInterface_ invocation = {OWN(GetEnv), OWN(AttachCurrentThread), OWN(DetachCurrentThread)};
static JavaVM machine = &invocation;
static jint GetJavaVM(JNIEnv *env, JavaVM **out) {
    *out = &machine;
    return JNI_OK;
}

JavaVM *jvm_start(const char *api_list) {
    for (void **slot = (void **)&functions; slot < (void **)(&functions + 1); slot++)
        if (!*slot) *slot = missing;
    FILE *file = fopen(api_list, "r");
    if (!file) fault("cannot read %s", api_list);
    for (char line[512]; fgets(line, sizeof line, file);) {
        char *words[4] = {0};
        if (*line == '#' || sscanf(line, "%ms %ms %ms %ms", &words[0], &words[1], &words[2], &words[3]) < 2) continue;
        if (class_count == MAX_ENTRIES || member_count == MAX_ENTRIES) fault("%s is too long", api_list);
        if (!strcmp(words[0], "class")) classes[class_count++] = (Class){.name = words[1], .supertype = words[2]};
        else members[member_count++] = (Member){words[0], words[1], words[2], words[3]};
    }
    fclose(file);
    return &machine;
}

jobject jvm_new_activity(void) { return (jobject)new_object("app/touchmove/MainActivity", NULL); }
void jvm_throw_from(const char *method) { throwing_method = strdup(method); }

JNIEnv *jvm_environment(void) { return &environment; }

void *jvm_native(const char *class, const char *method) {
    for (int index = 0; index < native_count; index++)
        if (!strcmp(natives[index].class, class) && !strcmp(natives[index].name, method)) return natives[index].function;
    fault("%s is not registered", method);
}

void jvm_call_native(const char *method) {
    const char *class = "app/touchmove/MainActivity";
    ((void (*)(JNIEnv *, jclass))jvm_native(class, method))(&environment, (jclass)class_object(class));
}
