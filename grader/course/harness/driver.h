// What an exercise's driver.cu is written against. The driver runs in the student's process: it fetches the case's
// values by name and calls the student's function. It never sees an expected value, and decides nothing.
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// The one function that driver.cu defines. Work still queued on the device when it returns is run to its end.
void drive(void);

int driver_has(const char *name);
long long driver_int(const char *name);
double driver_real(const char *name);
const char *driver_text(const char *name);
// A host or device pointer, as the judge declared the array.
void *driver_array(const char *name);
size_t driver_bytes(const char *name);
#define ARRAY(type, name) ((type *)driver_array(name))

// The size of an array from malloc: as asked for on the virtual GPU, and perhaps rounded up on a card.
size_t driver_heap_bytes(void *array);

// Hands a value back, for trial_result.
void driver_report(const char *name, long long value);
void driver_report_real(const char *name, double value);

#ifdef __cplusplus
}
#endif
