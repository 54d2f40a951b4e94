$(foreach name,SKIP DECIMAL,$(eval export WB_$(name) := $$(value $(name)))$(eval unexport $(name)))

.PHONY: transpose

transpose: core ## transpose a table with lesson 4's kernel: IN=file OUT=file [FROM=dir] [EX=name] [SKIP=lines]
	@echo '#include <csv.h>' | $(CC) -E -x c - >/dev/null 2>&1 || \
		{ echo 'Reading tables needs libcsv. Put `setup` before `transpose` to install it.' >&2; exit 2; }
	@$(BUILD) $(WARPBOOK)-transpose
	@$(WARPBOOK)-transpose $${WB_FROM:+--from "$$WB_FROM"} $${WB_EX:+--exercise "$$WB_EX"} \
		$${WB_BACKEND:+--backend "$$WB_BACKEND"} $${WB_SKIP:+--skip "$$WB_SKIP"} \
		$${WB_DECIMAL:+--decimal "$$WB_DECIMAL"} -- "$$WB_IN" "$$WB_OUT"
