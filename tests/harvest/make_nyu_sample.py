"""Writes nyu_sample.mat and nyu_sample_splits.mat: three made-up frames in the structure of NYU
Depth V2's official files. It needs h5py and SciPy, and shares no code with the reader under test."""

import h5py
import numpy as np
import scipy.io

images = np.zeros((3, 3, 640, 480), np.uint8)
depths = np.zeros((3, 640, 480), np.float32)
labels = np.zeros((3, 640, 480), np.uint16)
instances = np.zeros((3, 640, 480), np.uint8)
for frame in range(3):
    images[frame, frame, :200, :100] = 250  # At the top left: red, then green, then blue.
    depths[frame] = 2 + frame
    depths[frame, :200, :100] = 1.2
# Two chairs that touch, a fridge with the same instance number, a tiny chair, and a wall.
for label, number, x, y, width, height in [
    (2, 1, 100, 40, 60, 80),
    (2, 2, 160, 40, 50, 80),
    (3, 1, 301, 200, 99, 200),
    (2, 3, 0, 0, 10, 10),
    (1, 1, 500, 0, 140, 480),
]:
    labels[1, x : x + width, y : y + height] = label
    instances[1, x : x + width, y : y + height] = number

with h5py.File("nyu_sample.mat", "w", userblock_size=512) as file:

    def put(name, kind, data, **options):
        variable = file.create_dataset(name, data=data, **options)
        variable.attrs["MATLAB_class"] = np.bytes_(kind)
        return variable

    def put_texts(name, texts, shape):
        cells = [
            put(f"#refs#/{name}{i}", "char", np.array([[ord(c)] for c in text], np.uint16))
            for i, text in enumerate(texts)
        ]
        for cell in cells:
            cell.attrs["MATLAB_int_decode"] = np.int32(2)
        put(name, "cell", np.array([cell.ref for cell in cells], h5py.ref_dtype).reshape(shape))

    for name, kind, data in [
        ("images", "uint8", images),
        ("depths", "single", depths),
        ("labels", "uint16", labels),
        ("instances", "uint8", instances),
    ]:
        put(name, kind, data, compression="gzip", compression_opts=9, chunks=(1,) + data.shape[1:])
    put_texts("names", ["wall", "chair", "refridgerator"], (1, -1))
    put_texts("scenes", ["kitchen_0001", "kitchen_0002", "living_room_0003"], (1, -1))
    put_texts("sceneTypes", ["kitchen", "kitchen", "living_room"], (1, -1))
    # A containers.Map, which no reader outside MATLAB understands.
    put("namesToIds", "containers.Map", np.array([[0xDD000000, 2, 1, 1, 1, 1]], np.uint32)).attrs[
        "MATLAB_object_decode"
    ] = np.int32(3)

with open("nyu_sample.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(116) + bytes(8) + b"\x00\x02IM")
scipy.io.savemat("nyu_sample_splits.mat", {"trainNdxs": [[2.0], [3.0]], "testNdxs": [[1.0]]})
