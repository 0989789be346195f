/* A screen reader's side of AccessKit. It stands in for the library's Java class, which only passes calls on. */
#include "jvm.h"

#include <fcntl.h>

#define DELEGATE "dev/accesskit/android/Delegate"

typedef struct {
    jobject host;
    jlong handle;
} Callback;

static bool is_enabled;
static Object *delegate, *content;
static int posted[2];

static int run_posted(int fd, int ready, void *data) {
    for (Callback *callback; read(fd, &callback, sizeof callback) == sizeof callback;) {
        void (*run)(JNIEnv *, jclass, jobject, jlong) = jvm_native(DELEGATE, "runCallback");
        run(jvm_environment(), (jclass)class_object(DELEGATE), callback->host, callback->handle);
    }
    return 1;
}

void accessibility_enable(bool enabled) {
    is_enabled = enabled;
    if (posted[1]) return;
    if (pipe2(posted, O_NONBLOCK)) fault("no pipe for posted work");
    ALooper_addFd(ALooper_forThread(), posted[0], -2, 1, run_posted, NULL);
}

/* Android asks only a view that has a delegate. */
#define ASK(Result, name, Types, ...)                                                                                  \
    (!delegate ? (Result)0                                                                                             \
               : ((Result(*) Types)jvm_native(DELEGATE, name))(jvm_environment(), (jclass)class_object(DELEGATE),      \
                                                               (jlong)delegate->state, (jobject)content, __VA_ARGS__))

void accessibility_describe(int id) {
    ASK(jobject, "createAccessibilityNodeInfo", (JNIEnv *, jclass, jlong, jobject, jint), id);
}

void accessibility_perform(int id, int action) {
    bool is_done = ASK(jboolean, "performAction", (JNIEnv *, jclass, jlong, jobject, jint, jint, jobject), id, action, NULL);
    report("performed %d", is_done);
}

void accessibility_hover(int action, int x, int y) {
    ASK(jboolean, "onHoverEvent", (JNIEnv *, jclass, jlong, jobject, jint, jfloat, jfloat), action, x, y);
}

bool accessibility_call(const Member *member, Object *self, const jvalue *arguments, jvalue *result) {
#define IS(word) (strcmp(member->name, word) == 0)
    if (IS("getSystemService") && !strcmp(text_of(arguments[0]), "accessibility"))
        *result = object("android/view/accessibility/AccessibilityManager", NULL);
    else if (IS("isEnabled")) result->z = is_enabled;
    else if (IS("findViewById")) result->l = (jobject)(content = content ?: new_object("android/view/View", "content"));
    else if (IS("loadClass")) result->l = (jobject)class_object(DELEGATE);
    else if (IS("<init>") && !strcmp(member->class, DELEGATE)) self->state = (void *)arguments[0].j;
    else if (IS("getAccessibilityDelegate")) result->l = (jobject)delegate;
    else if (IS("setAccessibilityDelegate")) delegate = (Object *)arguments[0].l;
    else if (IS("getPackageName")) *result = object("java/lang/String", "app.touchmove");
    else if (IS("requestSendAccessibilityEvent") && !is_enabled) fault("an event was sent with accessibility off");
    else if (IS("newCallback")) {
        Callback *callback = malloc(sizeof *callback);
        *callback = (Callback){arguments[0].l, arguments[1].j};
        *result = holding("java/lang/Runnable", callback);
    } else if (IS("post")) {
        Object *runnable = (Object *)arguments[0].l;
        result->z = write(posted[1], &runnable->state, sizeof runnable->state) > 0;
    } else return false;
    return true;
}
