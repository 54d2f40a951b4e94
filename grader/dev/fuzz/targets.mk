.PHONY: fuzz
fuzz: ## fuzz the virtual GPU under ASan and UBSan, a minute for each target [ONLY=target]
	@bash grader/dev/fuzz/run.sh $$WB_ONLY
