# Older compilers vectorize the loops over a warp's lanes only when asked. No kernel's arithmetic sets errno or traps.
$(foreach folder,code engine checks profile,$(O)/obj/gpu/$(folder)/%.o): BASE_FLAGS += -ftree-vectorize -fno-math-errno -fno-trapping-math
# An exercise's judge.c may have names of its own like these.
$(foreach folder,memory code decoder engine checks profile,$(O)/obj/gpu/$(folder)/%.o): BASE_FLAGS += -fvisibility=hidden
# The tests of instructions change the rounding mode.
$(O)/obj/dev/tests/unit/instructions.o: BASE_FLAGS += -frounding-math
