# The table tool is a program of its own, so that the lessons need no libcsv.
ALL += $(O)/bin/warpbook-transpose

$(O)/bin/warpbook-transpose: $(call objects,course/programs/transpose) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcsv -o $@
