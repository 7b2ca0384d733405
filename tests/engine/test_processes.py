import multiprocessing
import os

from engine.jobs.processes import map_in_processes


def number_and_process(number):
    return number, os.getpid()


def dies_in_a_child(number):
    if number == 2 and multiprocessing.parent_process():
        os._exit(1)
    return number


def test_outcomes_come_in_order_from_other_processes():
    numbers, processes = zip(*map_in_processes(number_and_process, range(20), 2), strict=True)
    assert numbers == tuple(range(20))
    assert os.getpid() not in processes
    assert not multiprocessing.active_children()


def test_the_work_of_a_dead_process_is_done_here():
    assert list(map_in_processes(dies_in_a_child, range(5), 2)) == [0, 1, 2, 3, 4]
