.PHONY: compare
compare: core ## compare generated kernels with the host compiler's results [SEED="1 2"] [CLANGS="clang-14 clang-19"]
	@bash grader/dev/tests/generated/run.sh $$WB_SEED
