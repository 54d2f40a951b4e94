$(O)/bin/warpbook: $(call objects,course/authoring)
UNIT_OBJECTS += $(call objects,course/authoring)

# Exercises' judges link against the command, and must not find these functions in place of their own.
$(O)/obj/course/authoring/%.o: BASE_FLAGS += -fvisibility=hidden
