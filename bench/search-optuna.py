"""Runs Optuna's TPE on a table of scores for bench/search.ts, and prints each seed's best value."""

import json
import sys
from array import array
from pathlib import Path

import optuna


def best_value(table: "array[float]", levels: int, trials: int, seed: int, joint: bool) -> float:
    def objective(trial: optuna.Trial) -> float:
        index = 0
        for token in "abcde":
            index = index * levels + trial.suggest_int(token, 0, levels - 1)
        return table[index]

    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=joint)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(objective, n_trials=trials)
    return study.best_value


def main() -> None:
    levels, trials, seeds = map(int, sys.argv[2:])
    table = array("d", Path(sys.argv[1]).read_bytes())
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    results = {
        f"Optuna {optuna.__version__} TPE{', multivariate' if joint else ''}": [
            best_value(table, levels, trials, seed, joint) for seed in range(seeds)
        ]
        for joint in (False, True)
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
