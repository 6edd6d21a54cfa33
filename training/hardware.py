"""Where training runs, and in which number format."""

import torch


def best_device(wanted: str = "auto") -> torch.device:
    found = torch.accelerator.current_accelerator(check_available=True)
    return found if found and wanted == "auto" else torch.device("cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is far slower than float32, so it is used only where it is native."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def attention_for(device: torch.device) -> str | None:
    """On a CPU, the fused kernel's backward pass takes longer than the whole of the plain one."""
    return "eager" if device.type == "cpu" else None
