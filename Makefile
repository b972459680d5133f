# Each target sets up what it needs and runs `blackjack`. ARGS passes more options to it.
BIN := .venv/bin

# Git Bash, MSYS2 and Cygwin set this too. WSL doesn't.
ifeq ($(OS),Windows_NT)
$(error On Windows this runs under WSL2: run `wsl --install`, then see "Windows" in docs/setup.md)
endif

.PHONY: sim test test-long lint lab verilog waves synth bench signoff soak clean

sim: ## Run the benches, with coverage and waves: make sim [BENCH=banker] [SEED=7] [SIM=verilator]
	@sh scripts/setup.sh
	@$(BIN)/blackjack install $(if $(filter verilator,$(SIM)),verilator,iverilog)
	@$(BIN)/blackjack sim $(BENCH) $(if $(SEED),--seed $(SEED)) $(if $(SIM),--sim $(SIM)) $(ARGS)

test: lint ## Run lint, the benches, the quick sign-off and the tests
	@$(BIN)/blackjack install iverilog
	@$(BIN)/blackjack install ghdl
	$(BIN)/blackjack sim
	$(BIN)/blackjack signoff --quick
	$(BIN)/pytest -n auto --dist loadgroup -m "not long"

test-long: verilog ## Run the slowest tests, which `make test` leaves to stay quick
	@sh scripts/setup.sh dev
	@$(BIN)/blackjack install iverilog
	@$(BIN)/blackjack install ghdl
	@$(BIN)/blackjack install verilator
	@$(BIN)/blackjack install clang++
	$(BIN)/blackjack sim --verilog build/verilog
	$(BIN)/pytest -n auto --dist loadgroup -m long
	sh scripts/with_ghdl.sh trixie $(BIN)/pytest -n auto --dist loadgroup -k "vhd or ghdl"

lint: ## Check style, types and the import rules
	@sh scripts/setup.sh dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lab: ## Install what your own players, `blackjack check` and tournaments need
	@sh scripts/setup.sh all
	@$(BIN)/blackjack install iverilog
	@echo "Ready. Next:  . .venv/bin/activate  and  blackjack new-player mine --lang verilog"

verilog: ## Write the table and each module to build/verilog
	@sh scripts/setup.sh
	@$(BIN)/blackjack export $(ARGS)

waves: ## Open a bench's waves in GTKWave or Surfer: make waves [BENCH=banker]
	@sh scripts/setup.sh
	@$(BIN)/blackjack waves $(BENCH)

synth: ## Build a bitstream: make synth [BOARD=ulx3s] [ARGS="--seats human,chart --program"]
	@sh scripts/setup.sh synth
	@$(BIN)/blackjack synth --board $(or $(BOARD),icebreaker) $(ARGS)

bench: ## Measure speed, memory and size against their budgets: make bench [ARGS="games size"]
	@sh scripts/setup.sh all
	@$(BIN)/blackjack install iverilog
	@$(BIN)/blackjack install ghdl
	@$(BIN)/blackjack install verilator
	@$(BIN)/blackjack bench $(ARGS)

signoff: ## Mutants, proofs, reset, randomness and Verilator, on one page: make signoff [ARGS=--quick]
	@sh scripts/setup.sh signoff
	@$(BIN)/blackjack install iverilog
	@$(if $(filter --quick,$(ARGS)),,$(BIN)/blackjack install verilator)
	@$(BIN)/blackjack signoff $(if $(SEED),--seed $(SEED)) $(ARGS)

soak: ## Twenty seeds of every bench, and a million hands against the model: make soak [SEED=7]
	@sh scripts/setup.sh all
	@$(BIN)/blackjack install iverilog
	@$(BIN)/blackjack soak $(if $(SEED),--seed $(SEED)) $(ARGS)

clean: ## Remove builds, reports and waves
	rm -rf build waves/*.vcd waves/*.failed.gtkw

.NOTPARALLEL:
