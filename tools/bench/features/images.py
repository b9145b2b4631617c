#!/usr/bin/python3
"""Times images, halves and conversions on the first OpenCL device. Needs PyOpenCL.

Usage: images.py [WORD...] runs the cases whose names hold one of the words.
Each line has a case, its best time in ms, and for a kernel the ms of its build and first launch.
"""
import os
import sys
import time
import warnings

warnings.simplefilter("ignore")
os.environ["PYOPENCL_NO_CACHE"] = "1"
import numpy as np
import pyopencl as cl

ORDER, TYPE, FLAGS = cl.channel_order, cl.channel_type, cl.mem_flags
BYTES = cl.ImageFormat(ORDER.RGBA, TYPE.UNORM_INT8)
HALVES = cl.ImageFormat(ORDER.RGBA, TYPE.HALF_FLOAT)
FLOATS = cl.ImageFormat(ORDER.RGBA, TYPE.FLOAT)
REDS = cl.ImageFormat(ORDER.R, TYPE.FLOAT)
SRGB = cl.ImageFormat(ORDER.sRGBA, TYPE.UNORM_INT8)
DEPTHS = cl.ImageFormat(0x10BD, TYPE.FLOAT)
PLANE, BOX, LINE = (1024, 1024), (128, 128, 64), (1 << 20,)
PRELUDE = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t tiles = CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_TRUE;
"""
context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)


def buffer(size=16 << 20):
    """Bytes that are ordinary numbers as halves and as floats."""
    contents = np.random.default_rng(1).integers(0x30, 0x3C, size, np.uint8)
    return cl.Buffer(context, FLAGS.COPY_HOST_PTR, hostbuf=contents)


def image(pixel, shape, is_array=False, access=FLAGS.READ_WRITE):
    made = cl.Image(context, access, pixel, shape, is_array=is_array)
    cl.enqueue_copy(queue, made, buffer(), offset=0, origin=(0,) * len(shape), region=shape)
    return made


def over_buffer(pixel, shape):
    return cl.Image(context, FLAGS.READ_WRITE, pixel, shape, buffer=buffer())


def best(action):
    times, end = [], time.perf_counter() + 0.1
    while len(times) < 3 or time.perf_counter() < end:
        start = time.perf_counter()
        action()
        queue.finish()
        times.append(time.perf_counter() - start)
    return f"{1e3 * min(times):8.3f}"


def kernel(size, parameters, body, *arguments):
    # The constant keeps every cache from knowing the program.
    source = f"""{PRELUDE} kernel void run({parameters}) {{
      int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
      int2 xy = (int2)(x, y); int4 xyz = (int4)(x, y, z, 0);
      if (get_work_dim() == {1000 + time.time_ns() % 10**9}) return;
      {body} }}"""
    queue.finish()
    start = time.perf_counter()
    run = cl.Program(context, source).build("-cl-std=CL3.0 -w").run
    run.set_args(*arguments)
    cl.enqueue_nd_range_kernel(queue, run, size, None).wait()
    first = time.perf_counter() - start
    return best(lambda: cl.enqueue_nd_range_kernel(queue, run, size, None)) + f" {1e3 * first:6.0f}"


def filtered(size, kind, colour, at, source, target):
    parameters = f"read_only {kind} a, write_only {kind} b"
    return kernel(size, parameters, f"write_imagef(b, {at}, {colour});", source, target)


def plane(colour, pixel=BYTES):
    return filtered(PLANE, "image2d_t", colour, "xy", image(pixel, PLANE), image(pixel, PLANE))


def numbers(source, target, expression):
    parameters = f"global const {source} *a, global {target} *b"
    return kernel(LINE, parameters, f"{source} v = a[x]; b[x] = {expression};", buffer(), buffer())


def transfer(shape, action):
    made, host = image(BYTES, shape), np.ones(4 << 20, np.uint8)
    return best(lambda: action(made, host, (0,) * len(shape), shape))


def read(made, host, origin, region):
    cl.enqueue_copy(queue, host, made, origin=origin, region=region)


def write_part(made, host, origin, region):
    cl.enqueue_copy(queue, made, host, origin=origin, region=tuple(side - 1 for side in region))


def fill(made, host, origin, region):
    cl.enqueue_fill_image(queue, made, np.ones(4, np.float32), origin, region)


def map_all(made, host, origin, region):
    cl.enqueue_map_image(queue, made, cl.map_flags.WRITE, origin, region, host.shape, np.uint8)[0].base.release()


CROSS = " + ".join(f"read_imagef(a, nearest, xy + (int2)({step}))" for step in ("-1, 0", "1, 0", "0, -1", "0, 1"))
TURNED = "(float2)(0.8f * x + 0.6f * y - 200, 0.8f * y - 0.6f * x + 400)"
CASES = {
    "2D stencil, bytes": lambda: plane(f"0.25f * ({CROSS})"),
    "2D stencil, floats": lambda: plane(f"0.25f * ({CROSS})", FLOATS),
    "2D copy, halves": lambda: plane("read_imagef(a, xy)", HALVES),
    "2D transpose": lambda: plane("read_imagef(a, xy.yx)"),
    "2D rotation, linear": lambda: plane(f"read_imagef(a, linear, {TURNED})"),
    "2D rotation, repeated floats": lambda: plane(f"read_imagef(a, tiles, {TURNED} / 700)", FLOATS),
    "2D stencil, reds": lambda: plane(f"0.25f * ({CROSS})", REDS),
    "2D sRGB": lambda: filtered(
        PLANE, "image2d_t", "read_imagef(a, xy)", "xy", image(SRGB, PLANE, access=FLAGS.READ_ONLY), image(BYTES, PLANE)),
    "2D depth": lambda: filtered(
        PLANE, "image2d_depth_t", f"read_imagef(a, linear, {TURNED})", "xy", image(DEPTHS, PLANE), image(DEPTHS, PLANE)),
    "2D read-write": lambda: kernel(
        PLANE, "read_write image2d_t a", "write_imagef(a, xy, 1 - read_imagef(a, xy));", image(BYTES, PLANE)),
    "1D buffer": lambda: filtered(
        LINE, "image1d_buffer_t", "2 * read_imagef(a, x)", "x", over_buffer(FLOATS, LINE), over_buffer(FLOATS, LINE)),
    "2D array": lambda: filtered(
        BOX, "image2d_array_t", "read_imagef(a, nearest, xyz + 1)", "xyz", image(BYTES, BOX, True), image(BYTES, BOX, True)),
    "3D, linear": lambda: filtered(
        BOX, "image3d_t", "read_imagef(a, linear, 0.9f * convert_float4(xyz))", "xyz", image(REDS, BOX), image(REDS, BOX)),
    "host read 2D": lambda: transfer(PLANE, read),
    "host write part of 3D": lambda: transfer(BOX, write_part),
    "host fill 3D": lambda: transfer(BOX, fill),
    "host map 2D": lambda: transfer(PLANE, map_all),
    "half polynomial": lambda: numbers("half", "half", "(((v * v + 0.5h) * v - 0.25h) * v + 2.0h) * v / (v + 1.0h)"),
    "half4 arithmetic": lambda: numbers("half4", "half4", "v.x > v.y ? v * v.wzyx - v : fabs(v + v.yxwz)"),
    "half loop": lambda: numbers("half", "half", "v; for (int i = 0; i < 32; i++) v = v * 0.5h + 0.25h; b[x] = v"),
    "half fma": lambda: numbers("half2", "half2", "fma(v, v.yx, fma(v, v, v.yx))"),
    "half exp": lambda: numbers("half", "half", "exp(v) + sqrt(v)"),
    "convert half": lambda: numbers("float4", "half4", "convert_half4_rtz(v)"),
    "convert bytes": lambda: numbers("float4", "uchar4", "convert_uchar4_sat_rte(v * 1e5f)"),
    "convert longs": lambda: numbers("long", "long", "convert_long_sat(convert_float_rtz(v) / 3)"),
    "normalize": lambda: numbers("float4", "float4", "normalize(v) * distance(v, v.wzyx)"),
}

for name, case in CASES.items():
    if len(sys.argv) == 1 or any(word in name for word in sys.argv[1:]):
        try:
            print(f"{name:30}{case()}", flush=True)
        except cl.Error:
            print(f"{name:30} refused", flush=True)
