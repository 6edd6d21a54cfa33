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

# An ASSET source comes with six references and a Cochrane-auto source with one, so those count twice.
$limpid train "$work"/*.jsonl "$work/cochrane.jsonl" --epochs 1 --output "$work/model"
