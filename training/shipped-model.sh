#!/bin/sh
# Makes the weights in models/t5-control. Usage: shipped-model.sh DATA WORK
# DATA holds what `limpid datasets` downloads. The model ends up in WORK/model. A second call resumes.
set -eu
data=$1 work=$2
limpid=${LIMPID:-limpid}
mkdir -p "$work"

# Fill-Mask takes nine tenths of the time, so LMFMR is measured on only a part of each corpus.
cheap=CLR,DTDR,LR,WLR

prepare() {
  name=$1
  shift
  [ -f "$work/$name.jsonl" ] || $limpid prepare "$@" --strict --output "$work/$name.jsonl"
}

cochrane=$data/cochrane-auto/cochraneauto_sents_train.csv
prepare cochrane-ranked "$cochrane" --overlap 0.4 --items 1-2200 --longest 200
prepare cochrane "$cochrane" --overlap 0.4 --longest 500 --only $cheap

asset=$data/asset/asset.valid
prepare asset-ranked "$asset.orig" --references "$asset".simp.* --per-source 6 --items 1-300
prepare asset "$asset.orig" --references "$asset".simp.* --per-source 6 --items 301-1800 --only $cheap

turk=$data/turkcorpus/tune.truecase.detok
prepare turk "$turk.orig" --references "$turk".simp.* --per-source 1 --items 901-1800 --only $cheap

# Of these, a source is written at several lengths, or as freely as people ever wrote it.
prepare free "$asset.orig" --references "$asset".simp.* --per-source 3 --items 301-1800 --freest --only $cheap
prepare short-asset "$asset.orig" --references "$asset".simp.* --per-source 3 --items 301-1800 --shortened --only $cheap
prepare short-asset-ranked "$asset.orig" --references "$asset".simp.* --per-source 3 --items 1-300 --shortened
prepare short-cochrane "$cochrane" --overlap 0.4 --longest 330 --shortened --only $cheap
prepare short-cochrane-ranked "$cochrane" --overlap 0.4 --items 1-2200 --longest 200 --shortened

cd "$work"

# First it learns to simplify. A Cochrane-auto source has one reference to ASSET's six, so those count twice.
[ -f first/controls.json ] ||
  $limpid train asset-ranked.jsonl asset.jsonl cochrane-ranked.jsonl cochrane.jsonl turk.jsonl cochrane.jsonl \
    --epochs 1 --output first

# Then it learns to follow the tokens.
$limpid train asset-ranked.jsonl cochrane-ranked.jsonl cochrane.jsonl free.jsonl short-asset.jsonl short-cochrane.jsonl \
  short-*-ranked.jsonl short-*-ranked.jsonl --adapter first --epochs 1 --learning-rate 0.0015 --output model
