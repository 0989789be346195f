/* As much of the behaviour of Android's classes as the app can tell apart. */
#include "jvm.h"

/* WindowInsets.Type */
enum { STATUS_BARS = 1, NAVIGATION_BARS = 2, CAPTION_BAR = 4 };
enum { SYSTEM_GESTURES = 16, TAPPABLE_ELEMENT = 64, DISPLAY_CUTOUT = 128 };

static const char *clipboard, *typed;
static bool is_dialog_showing;

void java_set_clipboard(const char *text) { clipboard = strdup(text); }
void java_close_dialog(const char *text) { typed = strdup(text), is_dialog_showing = false; }

static jvalue insets(int kinds) {
    jvalue result = object("android/graphics/Insets", NULL);
    int edge = phone.gesture_edge;
    ARect gestures = edge ? (ARect){edge, 0, edge, 0} : phone.bars;
    ARect tappable = phone.gesture_edge ? (ARect){0, phone.bars.top, 0, 0} : phone.bars;
    /* The side insets stand for a cut-out, so they are missed by an app that asks only about bars. */
    ARect covered = {kinds & DISPLAY_CUTOUT ? phone.bars.left : 0, kinds & STATUS_BARS ? phone.bars.top : 0,
                     kinds & DISPLAY_CUTOUT ? phone.bars.right : 0, kinds & NAVIGATION_BARS ? phone.bars.bottom : 0};
    ((Object *)result.l)->edges = kinds == SYSTEM_GESTURES ? gestures : kinds == TAPPABLE_ELEMENT ? tappable : covered;
    return result;
}

/* Small letters and digits. With Ctrl, a key has no character. */
static int character_of(int code, int meta) {
    return meta ? 0 : code >= 29 && code <= 54 ? 'a' + code - 29 : code >= 7 && code <= 16 ? '0' + code - 7 : 0;
}

static jvalue class_named(const char *dotted) {
    char *name = strdup(dotted);
    for (char *at = name; *at; at++)
        if (*at == '.') *at = '/';
    return (jvalue){.l = (jobject)class_object(name)};
}

bool java_call(const Member *member, Object *self, const jvalue *arguments, jvalue *result) {
#define IS(word) (strcmp(member->name, word) == 0)
    if (accessibility_call(member, self, arguments, result)) return true;
    if (intents_call(member, self, arguments, result) || providers_call(member, self, arguments, result)) return true;
    if (IS("<init>") && !strcmp(member->class, "android/graphics/Rect")) {
        char *text;
        if (asprintf(&text, "%d %d %d %d", arguments[0].i, arguments[1].i, arguments[2].i, arguments[3].i) < 0) abort();
        self->text = text;
    } else if (IS("<init>") && !strcmp(member->class, "android/content/Intent")) self->text = text_of(arguments[0]);
    else if (IS("forName")) *result = class_named(text_of(arguments[0]));
    else if (IS("singletonList")) *result = object("java/util/List", text_of(arguments[0]));
    else if (IS("toString")) *result = object("java/lang/String", self->text);
    else if (IS("systemBars")) result->i = STATUS_BARS | NAVIGATION_BARS | CAPTION_BAR;
    else if (IS("navigationBars")) result->i = NAVIGATION_BARS;
    else if (IS("systemGestures")) result->i = SYSTEM_GESTURES;
    else if (IS("tappableElement")) result->i = TAPPABLE_ELEMENT;
    else if (IS("displayCutout")) result->i = DISPLAY_CUTOUT;
    else if (IS("getRootWindowInsets") || IS("getInsetsController")) return !window_exists();
    else if (IS("getInsets") || IS("getInsetsIgnoringVisibility")) *result = insets(arguments[0].i);
    else if (IS("getSystemService") && !strcmp(text_of(arguments[0]), "clipboard"))
        *result = object("android/content/ClipboardManager", NULL);
    else if (IS("newPlainText")) *result = object("android/content/ClipData", text_of(arguments[1]));
    else if (IS("setPrimaryClip")) clipboard = text_of(arguments[0]);
    else if (IS("getPrimaryClip")) return !clipboard;
    else if (IS("coerceToText")) *result = object("java/lang/String", clipboard);
    else if (IS("show") && !strcmp(member->class, "android/app/Dialog")) is_dialog_showing = true;
    else if (IS("areAnimatorsEnabled")) result->z = !phone.has_no_animations;
    else if (IS("speak")) result->z = !phone.has_no_voice;
    else if (IS("get") && !strcmp(member->class, "android/view/KeyCharacterMap"))
        result->i = character_of(arguments[0].i, arguments[1].i);
    else if (IS("isShowing")) result->z = is_dialog_showing;
    else if (IS("getText")) *result = object("android/text/Editable", typed);
    else return false;
    return true;
}

jvalue java_field(const Member *member, Object *self) {
    jvalue result;
    if (intents_field(member, self, &result)) return result;
    if (IS("fontScale")) return (jvalue){.f = phone.font_scale};
    return (jvalue){.i = IS("left")    ? self->edges.left
                         : IS("top")   ? self->edges.top
                         : IS("right") ? self->edges.right
                                       : self->edges.bottom};
}
