"""Writes a LoRA adapter in PEFT's layout, at half the size."""

from pathlib import Path

from peft import PeftMixedModel, PeftModel, get_peft_model_state_dict
from safetensors.torch import save_file


def save_adapter(model: PeftModel | PeftMixedModel, folder: Path) -> None:
    model.peft_config["default"].save_pretrained(str(folder))
    weights = get_peft_model_state_dict(model, save_embedding_layers=False)
    halves = {name: value.half().contiguous() for name, value in weights.items()}
    save_file(halves, folder / "adapter_model.safetensors", metadata={"format": "pt"})
