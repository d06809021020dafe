"""Runs a pretrained model over a roomlab corpus: pretrained.py colour|depth|detect MODEL CORPUS OUTPUT..."""

import io
import json
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torchvision.transforms import v2
from transformers import AutoModel, AutoModelForObjectDetection

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
NORMALISE = v2.Normalize(mean=[0.485, 0.456, 0.406], std=[0.229, 0.224, 0.225])
LOWEST_SCORE = 0.02  # Error tables need the weak detections too.


def draw_depth(metres: Tensor, focal: float) -> Tensor:
    """The surface's slope to the side and upwards, and its distance, as red, green and blue."""
    log_depth = metres.clamp(min=0.3).log()
    smooth = v2.functional.gaussian_blur(log_depth[None], [5, 5])[0]
    down, right = (torch.atan(focal * slope) / torch.pi + 0.5 for slope in torch.gradient(smooth))
    return torch.stack([right, down, (log_depth + 0.5) / 2.8]).clamp(0, 1) * (metres > 0)


def pictures(corpus: str, column: str) -> Iterator[tuple[str, Tensor]]:
    """Each frame's id and picture, in the corpus's order."""
    database = sqlite3.connect(f"{Path(corpus).absolute().as_uri()}?immutable=1", uri=True)
    query = f"SELECT name, {column}, depth_scale, fx FROM frames JOIN pictures ON frame = id ORDER BY id"
    for name, encoded, units_per_metre, focal in database.execute(query):
        if not encoded:
            sys.exit(f"the frame '{name}' has no {column}")
        image = Image.open(io.BytesIO(encoded))
        if column == "depth":
            yield name, draw_depth(torch.tensor(np.array(image, np.float32)) / units_per_metre, focal)
        else:
            yield name, v2.functional.pil_to_tensor(image.convert("RGB")) / 255


def as_input(picture: Tensor, short_side: int) -> Tensor:
    return NORMALISE(v2.functional.resize(picture, [short_side]))[None].to(DEVICE)


def describe(model: Any, picture: Tensor, mirror: bool) -> Tensor:
    """The class token and the mean of the patch tokens, averaged with the mirror image's if asked."""
    view = as_input(picture, 224)
    tokens = model(torch.cat([view, view.flip(-1)]) if mirror else view).last_hidden_state.mean(0)
    return torch.cat([tokens[0], tokens[1:].mean(0)])


def detect(model: Any, name: str, picture: Tensor, results: list[dict[str, Any]]) -> Tensor:
    """Adds the frame's COCO results, and returns each class's best score and expected count."""
    answer = model(as_input(picture, 480))
    scores = answer.logits[0].softmax(-1)[:, :-1].cpu()
    height, width = picture.shape[1:]
    boxes = answer.pred_boxes[0].cpu() * torch.tensor([width, height, width, height])
    boxes[:, :2] -= boxes[:, 2:] / 2
    for box, score, label in zip(boxes.tolist(), *scores.max(-1), strict=True):
        if score >= LOWEST_SCORE:
            category = model.config.id2label[int(label)]
            results.append({"image_id": name, "category_name": category, "bbox": box, "score": float(score)})
    return torch.cat([scores.amax(0), scores.sum(0).log1p()])


@torch.inference_mode()
def main(task: str, model_name: str, corpus: str, features: str, metrics: str, boxes: str = "") -> None:
    torch.set_num_threads(1)  # roomlab runs stages side by side.
    torch.backends.mkldnn.fp32_precision = "bf16"  # Where the processor has it.
    loader: Any = AutoModelForObjectDetection if task == "detect" else AutoModel
    model = loader.from_pretrained(model_name).to(DEVICE).eval()

    results: list[dict[str, Any]] = []
    start = time.process_time() if DEVICE == "cpu" else time.perf_counter()
    rows = [
        detect(model, name, picture, results)
        if task == "detect"
        else describe(model, picture, mirror=task == "colour").cpu()
        for name, picture in pictures(corpus, "depth" if task == "depth" else "colour")
    ]
    seconds = (time.process_time() if DEVICE == "cpu" else time.perf_counter()) - start

    np.save(features, torch.stack(rows).numpy())
    Path(metrics).write_text(json.dumps({"seconds_a_frame": seconds / len(rows)}))
    if task == "detect":
        Path(boxes).write_text(json.dumps(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
