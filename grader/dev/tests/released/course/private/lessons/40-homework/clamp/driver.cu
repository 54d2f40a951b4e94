#include "clamp.h"
#include "harness/driver.h"
#include "harness/measure.h"

void drive(void) {
    clamp(ARRAY(int, "out"), ARRAY(int, "in"), driver_int("most"), driver_int("n"));
    driver_report("bytes", driver_bytes("out"));
}
