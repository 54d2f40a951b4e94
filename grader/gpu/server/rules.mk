# Code that the command loads at run time must not meet these names.
$(O)/obj/gpu/server/%.o: BASE_FLAGS += -fvisibility=hidden
