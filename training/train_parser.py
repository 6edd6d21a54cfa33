"""Trains the tagger and dependency parser: a LoRA adapter on MiniLM and a biaffine head.

The arc scorer follows Dozat and Manning (2017). src/engine/parser/head.ts runs the same head.
"""

import argparse
import json
import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, relu
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from adapter import save_adapter
from hardware import attention_for, best_device, has_fast_bfloat16

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ARC_SIZE = 128
MAX_DISTANCE = 20
MAX_PIECES_A_WORD = 6
PIECES_A_BATCH = 512
IGNORED = -100


@dataclass
class Sentence:
    words: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]


def read_treebank(path: Path) -> list[Sentence]:
    sentences = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        sentences.append(
            Sentence(
                words=[row[1] for row in rows],
                tags=[row[3] for row in rows],
                heads=[int(row[6]) for row in rows],
                relations=[row[7].split(":")[0] for row in rows],
            )
        )
    return sentences


def letter_case(word: str, position: int) -> int:
    """The encoder is uncased, and capitals are what tells a name from a noun."""
    if word == word.lower():
        return 0
    if word == word.upper():
        return 1
    return 2 if position == 0 else 3


class Head(nn.Module):
    def __init__(self, size: int, tags: int, relations: int) -> None:
        super().__init__()
        self.case = nn.Embedding.from_pretrained(torch.zeros(4, size), freeze=False)
        self.distance = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1))
        self.dependent = nn.Linear(size, ARC_SIZE)
        self.governor = nn.Linear(size, ARC_SIZE)
        self.biaffine = nn.Linear(ARC_SIZE, ARC_SIZE)
        self.tag = nn.Linear(size, tags)
        self.relation = nn.Linear(2 * size, relations)
        self.dropout = nn.Dropout(0.15)

    def forward(self, states: Tensor, cases: Tensor, heads: Tensor) -> list[Tensor]:
        """Scores of tags, heads and relations. Position 0 is the root."""
        states = self.dropout(states + self.case(cases))
        queries = self.biaffine(relu(self.dependent(states)))
        arcs = (queries @ relu(self.governor(states)).mT).float()
        places = torch.arange(states.shape[1], device=states.device)
        offsets = (places[None] - places[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        arcs = arcs + self.distance[offsets + MAX_DISTANCE] * (places > 0)
        padding = (heads == IGNORED) & (places > 0)
        arcs = arcs.masked_fill(padding[:, None], -1e9)
        governors = states.take_along_dim(heads.clamp(min=0)[..., None], dim=1)
        return [self.tag(states), arcs, self.relation(torch.cat([states, governors], dim=-1))]


class Parser(nn.Module):
    def __init__(self, sentences: list[Sentence], rank: int) -> None:
        super().__init__()
        self.tags = sorted({tag for each in sentences for tag in each.tags})
        self.relations = sorted({name for each in sentences for name in each.relations})
        self.tokeniser = AutoTokenizer.from_pretrained(ENCODER)
        base = AutoModel.from_pretrained(
            ENCODER,
            add_pooling_layer=False,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            attn_implementation=attention_for(best_device()),
        )
        self.encoder = get_peft_model(
            base, LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
        )
        self.head = Head(base.config.hidden_size, len(self.tags), len(self.relations))

    def encode(self, sentence: Sentence) -> list[Tensor]:
        """Piece ids, each piece's word, each word's case, and the three targets."""
        ids, owners = [self.tokeniser.cls_token_id], [0]
        by_word = self.tokeniser(sentence.words, add_special_tokens=False)["input_ids"]
        for number, pieces in enumerate(by_word, start=1):
            kept = pieces[:MAX_PIECES_A_WORD] or [self.tokeniser.unk_token_id]
            ids += kept
            owners += [number] * len(kept)
        columns = [
            [*ids, self.tokeniser.sep_token_id],
            [*owners, IGNORED],
            [0, *(letter_case(word, at) for at, word in enumerate(sentence.words))],
            [IGNORED, *map(self.tags.index, sentence.tags)],
            [IGNORED, *sentence.heads],
            [IGNORED, *map(self.relations.index, sentence.relations)],
        ]
        return [torch.tensor(column) for column in columns]

    def forward(self, batch: list[list[Tensor]]) -> list[tuple[Tensor, Tensor]]:
        ids, owners, cases, tags, heads, relations = (
            pad_sequence(list(column), True, IGNORED).to(self.head.distance.device)
            for column in zip(*batch, strict=True)
        )
        pieces = self.encoder(ids.clamp(min=0), attention_mask=ids >= 0).last_hidden_state
        belongs = owners[:, None] == torch.arange(cases.shape[1], device=ids.device)[:, None]
        words = (belongs / belongs.sum(-1, keepdim=True).clamp(min=1)) @ pieces
        scores = self.head(words, cases.clamp(min=0), heads)
        return [
            (score.flatten(0, 1).float(), target.flatten())
            for score, target in zip(scores, [tags, heads, relations], strict=True)
        ]

    def save(self, folder: Path) -> None:
        save_adapter(self.encoder, folder)
        head = {name: value.half() for name, value in self.head.state_dict().items()}
        save_file(head, folder / "head.safetensors")
        labels = {"tags": self.tags, "relations": self.relations}
        (folder / "labels.json").write_text(json.dumps(labels, indent=2) + "\n")


def batches_by_length(examples: list[list[Tensor]]) -> list[list[list[Tensor]]]:
    batches: list[list[list[Tensor]]] = []
    for example in sorted(examples, key=lambda each: len(each[0])):
        if not batches or (len(batches[-1]) + 1) * len(example[0]) > PIECES_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    return batches


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path, help="folder with train.conllu and dev.conllu")
    options.add_argument("output", type=Path)
    options.add_argument("--epochs", type=int, default=3)
    options.add_argument("--rank", type=int, default=32)
    arguments = options.parse_args()

    torch.manual_seed(0)
    order = random.Random(0)
    device = best_device()
    sentences = read_treebank(arguments.treebank / "train.conllu")
    parser = Parser(sentences, arguments.rank).to(device)
    train = [parser.encode(each) for each in sentences]
    dev = [parser.encode(each) for each in read_treebank(arguments.treebank / "dev.conllu")]
    train_batches, dev_batches = batches_by_length(train), batches_by_length(dev)

    trained = [each for each in parser.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(trained, lr=2e-3, betas=(0.9, 0.98), fused=True)
    steps = arguments.epochs * len(train_batches)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 25, steps)
    precision = torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device))
    started = time.monotonic()
    for epoch in range(1, arguments.epochs + 1):
        parser.train()
        for batch in order.sample(train_batches, len(train_batches)):
            with precision:
                losses = [cross_entropy(*task) for task in parser(batch)]
            torch.stack(losses).sum().backward()
            nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

        parser.eval()
        with torch.no_grad(), precision:
            right = torch.tensor(
                [
                    [(score.argmax(-1) == gold).sum() for score, gold in parser(batch)]
                    for batch in dev_batches
                ]
            ).sum(0)
        tags, heads, _ = (100 * right / sum(len(each[2]) - 1 for each in dev)).tolist()
        seconds = time.monotonic() - started
        print(f"epoch {epoch}: dev tags {tags:.2f}, heads {heads:.2f}, {seconds:.0f} s", flush=True)
        parser.save(arguments.output)


if __name__ == "__main__":
    main()
