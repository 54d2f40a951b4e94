// Many programs include this out of habit. The driver API that it stands for is not on the virtual GPU.
#pragma once
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
