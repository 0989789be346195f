/* AInputQueue over a pipe of events. */
#include "simulator.h"

#include <fcntl.h>

enum { TYPE_KEY = 1, TYPE_MOTION = 2, SOURCE_KEYBOARD = 0x101, SOURCE_TOUCHSCREEN = 0x1002 };

typedef struct {
    int type, action, code, flags, meta, count;
    float at[4][2];
} Event;

static int ends[2];
static ALooper *attached;

void *input_queue(void) {
    if (!ends[1] && pipe2(ends, O_NONBLOCK)) fault("no pipe for input");
    return ends;
}

static void push(Event event) {
    Event *copy = malloc(sizeof event);
    *copy = event;
    if (write(ends[1], &copy, sizeof copy) != sizeof copy) fault("the input queue is full");
}

void input_touch(int action, int count, const float *coordinates) {
    Event event = {.type = TYPE_MOTION, .action = action, .count = count};
    memcpy(event.at, coordinates, count * sizeof event.at[0]);
    push(event);
}

void input_key(int action, int code, int flags, int meta) {
    push((Event){.type = TYPE_KEY, .action = action, .code = code, .flags = flags, .meta = meta});
}

void AInputQueue_attachLooper(void *queue, ALooper *looper, int ident, LooperCallback callback, void *data) {
    ALooper_addFd(attached = looper, ends[0], ident, 1, callback, data);
}

void AInputQueue_detachLooper(void *queue) {
    if (attached) ALooper_removeFd(attached, ends[0]);
}

int32_t AInputQueue_getEvent(void *queue, Event **out) {
    return read(ends[0], out, sizeof *out) == sizeof *out ? 0 : -11;
}

int32_t AInputQueue_preDispatchEvent(void *queue, Event *event) { return 0; }

void AInputQueue_finishEvent(void *queue, Event *event, int handled) {
    report("input %s", handled ? "handled" : "unhandled");
    free(event);
}

static const float *pointer(const Event *event, size_t index) {
    if (event->type != TYPE_MOTION || index >= (size_t)event->count) fault("there is no pointer %zu", index);
    return event->at[index];
}

int32_t AInputEvent_getType(const Event *event) { return event->type; }
int32_t AInputEvent_getSource(const Event *event) {
    return event->type == TYPE_KEY ? SOURCE_KEYBOARD : SOURCE_TOUCHSCREEN;
}
int32_t AInputEvent_getDeviceId(const Event *event) { return 1; }
int32_t AKeyEvent_getMetaState(const Event *event) { return event->meta; }
int32_t AKeyEvent_getAction(const Event *event) { return event->action; }
int32_t AKeyEvent_getFlags(const Event *event) { return event->flags; }
int32_t AKeyEvent_getKeyCode(const Event *event) { return event->code; }
int32_t AKeyEvent_getRepeatCount(const Event *event) { return 0; }
int32_t AMotionEvent_getAction(const Event *event) { return event->action; }
size_t AMotionEvent_getPointerCount(const Event *event) { return event->count; }

float AMotionEvent_getAxisValue(const Event *event, int32_t axis, size_t index) {
    return axis < 2 ? pointer(event, index)[axis] : 0;
}
