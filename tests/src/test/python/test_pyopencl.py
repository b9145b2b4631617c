"""PyOpenCL under pytest, which sets and removes faulthandler's signal handlers around the tests."""
import faulthandler
import gc
import multiprocessing
import signal

import numpy as np
import pyopencl as cl
import pytest

SOURCE = "kernel void count(global int *p) { p[get_global_id(0)]++; }"

# A shell starts background jobs with SIGINT ignored, and Python would leave it so.
signal.signal(signal.SIGINT, signal.default_int_handler)


def count_to(launches):
    context = cl.Context(cl.get_platforms()[0].get_devices())
    queue = cl.CommandQueue(context)
    counts = np.zeros(256, np.int32)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=counts)
    kernel = cl.Program(context, SOURCE).build().count
    for _ in range(launches):
        kernel(queue, counts.shape, None, buffer)
    cl.enqueue_copy(queue, counts, buffer)
    return set(counts)


# This one must come before any that uses the device.
def test_workers_that_are_forked_after_listing_platforms():
    assert [platform.name for platform in cl.get_platforms()] == ["Cruller"]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(count_to, [3]) == [{3}]


def test_faulthandler_coming_and_going():
    assert faulthandler.is_enabled()
    assert count_to(1) == {1}
    faulthandler.disable()
    assert count_to(5000) == {5000}
    faulthandler.enable(file=2)
    assert count_to(5000) == {5000}


def test_keyboard_interrupt():
    count_to(1)
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


# CRULLER_LOG_ERRORS is set.
def test_failed_link(capfd):
    context = cl.Context(cl.get_platforms()[0].get_devices())
    unit = cl.Program(context, "void missing(void); kernel void run() { missing(); }").compile()
    with pytest.raises(cl.RuntimeError, match="LINK_PROGRAM_FAILURE"):
        cl.link_program(context, [unit])
    gc.collect()
    logged = capfd.readouterr().err
    assert "'missing' is not defined" in logged
    assert "CL_INVALID_PROGRAM" not in logged
