/* A simulated NativeActivity, for running the APK's library under qemu-aarch64. It reads commands
 * on standard input and reports events on standard output, a line each; driver.py is the other end.
 * It checks the app against our reading of Android, and is as unkind as that reading allows. */
#pragma once
#define _GNU_SOURCE
#include <jni.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int32_t left, top, right, bottom;
} ARect;

/* main.c */
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Something a phone would refuse or crash on. It ends the process. */
_Noreturn void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool is_main_thread(void);

/* What the commands say about the phone. */
typedef struct {
    int dots_per_inch;
    bool is_night;
    float font_scale;
    ARect bars;
    int gesture_edge;
    char language[3];
    bool has_no_animations, has_no_voice;
} Phone;
extern Phone phone;

/* looper.c */
typedef struct ALooper ALooper;
typedef int (*LooperCallback)(int fd, int events, void *data);
ALooper *ALooper_prepare(int options);
ALooper *ALooper_forThread(void);
int ALooper_addFd(ALooper *, int fd, int ident, int events, LooperCallback, void *data);
int ALooper_removeFd(ALooper *, int fd);
int ALooper_pollOnce(int timeout_ms, int *fd, int *events, void **data);
/* Makes the app's next poll fail, which android-activity answers with a panic. */
void looper_break(void);
int looper_app_polls(void);

/* window.c */
typedef struct ANativeWindow ANativeWindow;
ANativeWindow *window_create(int width, int height, bool refuses_rgba);
void window_resize(ANativeWindow *, int width, int height);
void window_destroy(ANativeWindow *);
void window_fail_locks(int count);
void window_save(ANativeWindow *, const char *path);
bool window_exists(void);

/* audio.c */
/* Disconnects the open stream, which then fails to close. */
void audio_unplug(void);

/* input.c */
void *input_queue(void);
void input_touch(int action, int count, const float *coordinates);
void input_key(int action, int code, int flags, int meta);

/* accessibility.c */
void accessibility_enable(bool enabled);
void accessibility_describe(int id);
void accessibility_perform(int id, int action);
void accessibility_hover(int action, int x, int y);

/* jvm.c and java.c */
JavaVM *jvm_start(const char *api_list);
jobject jvm_new_activity(void);
void jvm_throw_from(const char *method);
void jvm_call_native(const char *method);
void java_set_clipboard(const char *text);
void java_close_dialog(const char *text);

/* intents.c */
void intents_queue(jobject activity, const char *message);
