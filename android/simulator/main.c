/* The commands, which run on what stands for Java's main thread. */
#include "simulator.h"

#include <dlfcn.h>
#include <stdarg.h>

typedef struct Activity Activity;
typedef void (*Notify)(Activity *);
typedef void (*NotifyOf)(Activity *, void *);

/* The layouts of the NDK's native_activity.h. */
typedef struct {
    Notify start, resume;
    void *(*save_state)(Activity *, size_t *);
    Notify pause, stop, destroy;
    void (*focus_changed)(Activity *, int);
    NotifyOf window_created, window_resized, redraw_needed, window_destroyed;
    NotifyOf queue_created, queue_destroyed, content_rect_changed;
    Notify configuration_changed, low_memory;
} Callbacks;

struct Activity {
    Callbacks *callbacks;
    JavaVM *vm;
    JNIEnv *env;
    jobject object;
    const char *internal_path, *external_path;
    int32_t sdk_version;
    void *instance, *assets;
    const char *obb_path;
};

Phone phone = {.dots_per_inch = 480, .font_scale = 1, .bars = {0, 72, 0, 48}, .gesture_edge = 90, .language = "en"};

static FILE *events;
static pthread_t main_thread;
static void (*on_create)(Activity *, void *, size_t);
/* The one that commands go to, and another of the same process. */
static Activity *activity, *parked;
static ANativeWindow *window;
static JavaVM *vm;
static const char *data_folder;

static void write_event(const char *prefix, const char *format, va_list arguments) {
    char *line;
    if (vasprintf(&line, format, arguments) < 0) abort();
    for (char *at = line; *at; at++)
        if (*at == '\n') *at = ' ';
    fprintf(events, "%s%s\n", prefix, line);
    fflush(events);
    free(line);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_event("", format, arguments);
    va_end(arguments);
}

void fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_event("fault ", format, arguments);
    _exit(1);
}

bool is_main_thread(void) { return pthread_equal(pthread_self(), main_thread); }

void ANativeActivity_finish(Activity *which) { report("finish"); }

void ANativeActivity_setWindowFlags(Activity *which, uint32_t add, uint32_t remove) {
    report("flags +%#x -%#x", add, remove);
}

static void create(void) {
    activity = calloc(1, sizeof *activity);
    *activity = (Activity){
        calloc(1, sizeof(Callbacks)), vm, NULL, jvm_new_activity(), data_folder, NULL, 30, NULL, &phone, NULL};
    (*vm)->GetEnv(vm, (void **)&activity->env, JNI_VERSION_1_6);
    on_create(activity, NULL, 0);
}

static void touch(const char *arguments) {
    char *rest;
    int action = (int)strtol(arguments, &rest, 10), count = 0;
    float coordinates[8];
    while (*rest && count < 8) coordinates[count++] = strtof(rest, &rest);
    input_touch(action, count / 2, coordinates);
}

static void obey(const char *name, const char *rest) {
    Callbacks *on = activity ? activity->callbacks : NULL;
    int a = 0, b = 0, c = 0, d = 0, e = 0;
    sscanf(rest, "%d %d %d %d %d", &a, &b, &c, &d, &e);
#define IS(word) (strcmp(name, word) == 0)
    if (IS("create")) create();
    else if (IS("swap")) {
        Activity *other = parked;
        parked = activity, activity = other;
    } else if (IS("start")) on->start(activity);
    else if (IS("resume")) on->resume(activity);
    else if (IS("pause")) on->pause(activity);
    else if (IS("stop")) {
        on->stop(activity);
        free(on->save_state(activity, &(size_t){0}));
    } else if (IS("destroy")) {
        on->destroy(activity);
        memset(activity, 0xdd, sizeof *activity);
        activity = NULL;
    } else if (IS("focus")) on->focus_changed(activity, a);
    else if (IS("queue")) (a ? on->queue_created : on->queue_destroyed)(activity, input_queue());
    else if (IS("window")) on->window_created(activity, window = window_create(a, b, c));
    else if (IS("no-window")) {
        on->window_destroyed(activity, window);
        window_destroy(window);
    } else if (IS("resize")) window_resize(window, a, b);
    else if (IS("resized")) {
        on->window_resized(activity, window);
        on->redraw_needed(activity, window);
    } else if (IS("phone")) phone.dots_per_inch = a, phone.is_night = b, phone.font_scale = (float)c / 100;
    else if (IS("language")) memcpy(phone.language, rest, 2);
    else if (IS("animations")) phone.has_no_animations = !a;
    else if (IS("voice")) phone.has_no_voice = !a;
    else if (IS("bars")) {
        phone.bars = (ARect){a, b, c, d};
        phone.gesture_edge = e;
    } else if (IS("configured")) on->configuration_changed(activity);
    else if (IS("touch")) touch(rest);
    else if (IS("key")) input_key(a, b, c, d);
    else if (IS("talkback")) accessibility_enable(a);
    else if (IS("node")) accessibility_describe(a);
    else if (IS("perform")) accessibility_perform(a, b);
    else if (IS("hover")) accessibility_hover(a, b, c);
    else if (IS("save")) window_save(window, rest);
    else if (IS("fail-locks")) window_fail_locks(a);
    else if (IS("unplug")) audio_unplug();
    else if (IS("native")) jvm_call_native(rest);
    else if (IS("throw")) jvm_throw_from(rest);
    else if (IS("clipboard")) java_set_clipboard(rest);
    else if (IS("type")) java_close_dialog(rest);
    else if (IS("message")) intents_queue(activity->object, rest);
    else if (IS("break-looper")) looper_break();
    else if (IS("polls")) report("polls %d", looper_app_polls());
    else fault("unknown command %s", name);
}

/* A byte at a time, so that the looper sees each command that is still waiting. */
static int read_command(int fd, int ready, void *data) {
    char line[4096], *end = line;
    for (;; end++) {
        if (read(fd, end, 1) != 1) _exit(0);
        if (*end == '\n' || end == line + sizeof line - 1) break;
    }
    *end = 0;
    char *rest = line, *name = strsep(&rest, " ");
    obey(name, rest ? rest : "");
    report("done");
    return 1;
}

int main(int count, char **arguments) {
    /* The app redirects standard output to its log. */
    events = fdopen(dup(STDOUT_FILENO), "w");
    main_thread = pthread_self();
    if (count != 4) fault("usage: simulator LIBRARY JAVA-API-LIST DATA-FOLDER");
    void *library = dlopen(arguments[1], RTLD_NOW);
    if (!library || !(on_create = dlsym(library, "touchmove_on_create"))) fault("%s", dlerror());
    vm = jvm_start(arguments[2]);
    data_folder = arguments[3];
    ALooper_addFd(ALooper_prepare(0), STDIN_FILENO, -2, 1, read_command, NULL);
    for (;;) ALooper_pollOnce(-1, NULL, NULL, NULL);
}
