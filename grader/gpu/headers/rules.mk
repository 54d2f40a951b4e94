# The CUDA headers of the virtual back end, copied to lib/warpbook/cuda.
CUDA_HEADERS := $(patsubst grader/gpu/headers/%,$(HOME_DIR)/cuda/%,$(shell find grader/gpu/headers -name '*.h'))

# Headers that programs include for what cuda_runtime.h already has.
CUDA_ALIASES := $(patsubst %,$(HOME_DIR)/cuda/%.h,builtin_types cuda_profiler_api device_atomic_functions \
	device_functions device_launch_parameters device_types math_functions sm_20_atomic_functions sm_20_intrinsics \
	sm_30_intrinsics sm_32_intrinsics sm_35_intrinsics sm_60_atomic_functions sm_61_intrinsics vector_functions)

# Debian puts NVIDIA's headers in /usr/include. These hide them, and the toolchain refuses them by name.
CUDA_REFUSALS := $(patsubst %,$(HOME_DIR)/cuda/%,cublas.h cublas_v2.h cuda_bf16.h cuda_pipeline.h cudnn.h cufft.h \
	curand.h curand_kernel.h cusolverDn.h cusparse.h mma.h nccl.h npp.h nvml.h nvrtc.h cub/cub.cuh cuda/atomic \
	cuda/barrier cuda/pipeline thrust/device_ptr.h thrust/device_vector.h thrust/host_vector.h thrust/reduce.h \
	thrust/scan.h thrust/sort.h)

CORE += $(CUDA_HEADERS) $(CUDA_ALIASES) $(CUDA_REFUSALS)

$(CUDA_HEADERS): $(HOME_DIR)/cuda/%: grader/gpu/headers/%
	@mkdir -p $(@D)
	cp $< $@

$(CUDA_ALIASES):
	@mkdir -p $(@D)
	echo '#include "cuda_runtime.h"' >$@

$(CUDA_REFUSALS):
	@mkdir -p $(@D)
	echo '#error "$(@:$(HOME_DIR)/cuda/%=%) is not on the virtual GPU"' >$@

# The file that cuda_runtime.h is precompiled with, and the flags for clangd and clang-tidy.
CORE += $(HOME_DIR)/cuda/empty.cu $(HOME_DIR)/cuda/compile_flags.txt

$(HOME_DIR)/cuda/empty.cu:
	@mkdir -p $(@D)
	: >$@

$(HOME_DIR)/cuda/compile_flags.txt: grader/gpu/headers/rules.mk
	@mkdir -p $(@D)
	printf '%s\n' -xcuda -std=gnu++17 -nocudainc -nocudalib --cuda-path=/nonexistent --cuda-host-only \
		--cuda-gpu-arch=sm_75 -Xclang -target-sdk-version=11.0 "-I$$(cd $(@D) && pwd)" -include cuda_runtime.h >$@
