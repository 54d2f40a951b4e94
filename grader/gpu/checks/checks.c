#include "gpu/checks/checks.h"

void checks_add(Observers *observers) {
#define ADD_CHECKER(name) observers_add(observers, &name##_checker);
    EACH_CHECKER(ADD_CHECKER)
}
