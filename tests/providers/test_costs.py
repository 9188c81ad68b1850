from iris_desktop.bench.providers import TEXT_SIZES, measure_calls, measure_start_up


def test_declared_servers_add_no_process():
    processes = {side.side: side.processes for side in measure_start_up(servers=2, rounds=1)}
    assert processes["iris, declared"] == processes["iris, none"]
    assert processes["native, connected"] == processes["native, none"] + 2


def test_calls_are_timed_at_each_size():
    assert {cost.characters for cost in measure_calls(calls=3)} == set(TEXT_SIZES)
