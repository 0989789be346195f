/* The configuration, the log, and the places where Android's libc differs from glibc. */
#include "simulator.h"

#include <dlfcn.h>
#include <errno.h>

void unsimulated(const char *name) { fault("%s is not simulated", name); }

int __android_log_write(int priority, const char *tag, const char *text) {
    report("log %d %s: %s", priority, tag, text);
    return 1;
}

/* A configuration is a copy, which goes stale as a real one does. */
Phone *AConfiguration_new(void) { return calloc(1, sizeof(Phone)); }
void AConfiguration_delete(Phone *configuration) { free(configuration); }
void AConfiguration_copy(Phone *to, Phone *from) { *to = *from; }
void AConfiguration_fromAssetManager(Phone *configuration, void *assets) { *configuration = phone; }
int32_t AConfiguration_getDensity(Phone *configuration) { return configuration->dots_per_inch; }
void AConfiguration_getLanguage(Phone *configuration, char *out) { memcpy(out, configuration->language, 2); }
int32_t AConfiguration_getUiModeNight(Phone *configuration) { return configuration->is_night ? 2 : 1; }
void *AAssetManager_fromJava(JNIEnv *env, jobject manager) { return manager; }

int *__errno(void) { return &errno; }
int __system_property_get(const char *name, char *value) { return *value = 0; }

/* glibc's own version of a function that is replaced here. */
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* Android numbers the queries differently. */
long sysconf(int name) {
    if (name == 0x27 || name == 0x28) return getpagesize();
    if (name == 0x60 || name == 0x61) return REAL(sysconf)(_SC_NPROCESSORS_ONLN);
    fault("sysconf(%#x) is not simulated", name);
}

/* Android's returns a status; glibc's returns the text. */
int android_strerror_r(int number, char *text, size_t size) __asm__("strerror_r");
int android_strerror_r(int number, char *text, size_t size) {
    snprintf(text, size, "%s", strerror(number));
    return 0;
}

/* Android's pthread_attr_t is 56 bytes and glibc's 64, so it holds a pointer to the real one. */
#define ATTRIBUTES(holder) (*(pthread_attr_t **)(holder))
int pthread_attr_init(pthread_attr_t *holder) {
    return REAL(pthread_attr_init)(ATTRIBUTES(holder) = malloc(sizeof *holder));
}
int pthread_attr_destroy(pthread_attr_t *holder) {
    free(ATTRIBUTES(holder));
    return 0;
}

int pthread_attr_setstacksize(pthread_attr_t *holder, size_t size) {
    return REAL(pthread_attr_setstacksize)(ATTRIBUTES(holder), size);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *holder, void *(*start)(void *), void *argument) {
    return REAL(pthread_create)(thread, holder ? ATTRIBUTES(holder) : NULL, start, argument);
}
