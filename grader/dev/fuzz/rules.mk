# Each .c file here is a libFuzzer target. run.sh builds them, in a folder of their own, with clang and its sanitizers.
$(O)/bin/fuzz-%: $(O)/obj/dev/fuzz/%.o $(GPU_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@
