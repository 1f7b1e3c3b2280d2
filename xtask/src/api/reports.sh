# Runs each command that has `--json` on tiny inputs, in the current folder, and prints its command
# line and its report. A key that some reports lack, or leave null, needs a run that has it.
set -euo pipefail
program=$1
exec 3>&2 2>errors
trap 'status=$?; ((status == 0)) || tail -n 5 errors >&3' EXIT

widelane() { "$program" "$@"; }

# A definite no, or a stop, has a report too, so the status does not count.
report() {
  echo "\"widelane $*\""
  echo "widelane $*" >&2
  { widelane "$@" --json || true; } | grep .
}

report cpu
report speed poly1305-64
report speed --gpu

report keygen --type ed25519 -o key
report pubkey key
widelane pubkey key >public
widelane sign -k key -o signature public
report verify -k public -s signature public

proof=$(dirname "$0")/../../../../shared/vectors/groth16/bn254
report groth16 verify "$proof"/{verification_key,public,proof}.json

printf '3 3\n1 1 0\n1 1 1\n0 1 1\n' >matrix
printf '3 3\n1 1 0\n1 1 1\n0 1 0\n' >other
widelane circuit adder 32 -o adder.slp
# The product of 40 inputs in two orders, which only random tests can compare.
for first in 0 1; do
  printf '39 79
1 40
1 1

2 1 %d 2 40 AND
2 1 40 %d 41 AND
' $first $((1 - first)) >product$first
  for input in {3..39}; do echo "2 1 $((input + 38)) $input $((input + 39)) AND"; done >>product$first
done
for job in 'xor matrix --rounds 1' 'transpose matrix' 'polymul 2' 'field 0x7' 'adder 2' 'weight 3' 'compile adder.slp'; do
  report circuit $job --emit c --schedule-rounds 1
done
report circuit check matrix other
report circuit check product0 product1 --tests 64
report circuit eval adder.slp 1 2

report twoparty garble adder.slp --input 1 --listen 0 --timeout 30 >garbled 2>address &
for _ in {1..300}; do grep -qs 'listening on' address || sleep 0.1; done
report twoparty evaluate adder.slp --input 2 --connect "$(sed -n 's/listening on //p' address)"
wait $!
cat garbled

widelane ecdlp new --bits 32 --seed 1 -o instance
report ecdlp estimate instance
report ecdlp solve instance --run walk --seed 1 --threads 1
report ecdlp verify instance 1
report ecdlp status walk
cp -R walk copy
report ecdlp merge walk copy

report collide --bits 16 --seed 1
widelane birthday xor new --entries 256 --bits 12 --seed 1 a b
report birthday xor estimate a b
report birthday xor solve a b --seed 1
report birthday xor verify a b --indices 0,1
widelane birthday fsb new --n 2048 --w 4 --r 32 -o fsb
report birthday fsb estimate FSB48
report birthday fsb estimate FSB160
report birthday fsb solve fsb --seed 1
report birthday fsb verify fsb 0
report birthday equihash estimate --n 16 --k 1
report birthday equihash solve --n 16 --k 1 --input 00 --nonce 01
report birthday equihash verify --n 16 --k 1 --input 00 --nonce 01 17 340

widelane mq new --field 16 -n 6 --seed 1 -o system --answer answer
report mq estimate system
report mq solve system
report mq verify system answer

report mdpc simulate --trials 8 --seed 1

report factor '(2^41-1)*(2^89-1)' --seed 1 --threads 1
report factor 1001 '2^128+1' --digits 5 --seed 1
echo '(2^31-1)*(2^128+1)' >numbers
report ecm --b1 2000 --curves 16 --seed 1 --threads 1 numbers

cat >curves <<'END'
{"curves": [
  {"name": "prime", "form": "Weierstrass", "field": {"type": "Prime", "p": "0x65"},
   "params": {"a": {"raw": "0x1"}, "b": {"raw": "0x1"}}, "order": "0x7", "cofactor": "0xf"},
  {"name": "binary", "form": "Weierstrass",
   "field": {"type": "Binary", "degree": 7, "basis": "poly", "poly": [
     {"power": 7, "coeff": "0x1"}, {"power": 1, "coeff": "0x1"}, {"power": 0, "coeff": "0x1"}]},
   "params": {"a": {"raw": "0x1"}, "b": {"raw": "0x1"}}, "order": "0x47", "cofactor": "0x2"},
  {"name": "flawed"}
]}
END
report curve audit curves
report curve audit curves --name prime
report curve audit curves --name binary
report curve audit P-224 --digits 5
report curve derive P-192
report curve derive brainpoolP160r1
report curve search variants
for among in seeds procedures; do
  report curve search $among --p 2^32-5 --pattern B --any-twist --seed 1 --threads 1
done
