import BoxOff.Construction.Queue

/-! The dealt construction: two covered rows. Red is color 0, blue is color 1, and row 0 is the top
row. Of the queue construction it uses only `vars`. -/
namespace BoxOff
namespace Dealt

/-! ## Slots -/

/-- The crew in a slot's top row, if there is one. -/
inductive Kind
  | blank
  | heavy
  | light
  | double
  deriving DecidableEq

/-- The color in column `c` of a slot's top row. -/
def Kind.top (c : Nat) : Kind → Nat
  | blank => 0
  | heavy => if c < 8 then 1 else 0
  | light => if c < 4 ∨ 5 ≤ c ∧ c < 9 then 1 else 0
  | double => if c < 4 ∨ 6 ≤ c ∧ c < 10 then 1 else 0

/-- The color in column `c` of a slot's bottom row, if its store has `size` reds. -/
def bottom (size c : Nat) : Nat :=
  if 5 ≤ c ∧ c < 5 + size ∨ 17 ≤ c ∧ c % 2 = 1 then 0 else 1

structure Slot where
  kind : Kind
  size : Nat

/-! ## Rounds -/

/-- A formula with variables 0 to `n - 1` and clauses 1 to `m`. -/
structure Table where
  n : Nat
  m : Nat
  /-- `has j x value`: giving variable `x` this value makes clause `j` true. -/
  has : Nat → Nat → Bool → Bool

def table (f : Formula) : Table :=
  let names := vars f
  ⟨max 1 names.length, f.length, fun j x value =>
    names[x]?.any fun name => (name, value) ∈ f.getD (j - 1) []⟩

namespace Table
variable (t : Table)

/-- Place `p` of round `2x`, which has `2m + 4` places. -/
def evenSlot (x p : Nat) : Slot where
  kind :=
    if x = 0 ∨ p = 0 ∨ p = 2 * t.m + 3 then .blank
    else if p % 2 = 1 then .light
    else if p = 2 * t.m + 2 ∨ x = t.n then .heavy
    else .double
  size := if x = t.n then 0 else if p = 0 ∨ p = 2 * t.m + 2 ∨ x = 0 ∧ p % 2 = 0 then 6 else 7

/-- Place `p` of round `2x + 1`, which has `2m + 3` places. -/
def oddSlot (x p : Nat) : Slot where
  kind :=
    if p = 2 * t.m + 2 then .heavy
    else if 1 ≤ p ∧ p ≤ 2 * t.m ∧ t.has ((p + 1) / 2) x (p % 2 = 1) then .light
    else .double
  size := if p = 0 ∨ p = 2 * t.m + 1 then 6 else 7

/-- The slots of all rounds, numbered from the left. -/
def slot (s : Nat) : Slot :=
  let x := s / (4 * t.m + 7)
  let p := s % (4 * t.m + 7)
  if p < 2 * t.m + 4 then t.evenSlot x p else t.oddSlot x (p - (2 * t.m + 4))

/-- The number of slots, in rounds 0 to `2n`. -/
def slots : Nat := t.n * (4 * t.m + 7) + (2 * t.m + 4)

/-! ## The board -/

/-- The ballast has `Z` columns. -/
def Z : Nat := 136 * (t.n * t.m) + 238 * t.n + 102 * t.m + 240

/-- The comb has `2h` columns, and so has the feed. -/
def h : Nat := 104 * (t.n * t.m) + 170 * t.n + 68 * t.m + 153

/-- The first column of the first slot. -/
def start : Nat := t.Z + 4 * t.h

/-- The number of columns in two colors. -/
def width : Nat := t.start + 34 * t.slots + 34 * (t.m + 3)

/-- The ballast, the comb, the slots, and around the slots the feed and the end. -/
def color (x y : Nat) : Nat :=
  if x < t.Z then 1
  else if x < t.Z + 2 * t.h then (x + y + 1) % 2
  else if t.start ≤ x ∧ x < t.start + 34 * t.slots then
    let slot := t.slot ((x - t.start) / 34)
    let c := (x - t.start) % 34
    if y = 0 then slot.kind.top c else bottom slot.size c
  else if y = 0 then 0 else (x + 1) % 2

end Table

/-- Two rows with a stone on every cell. -/
def twoRows (width : Nat) (color : Nat → Nat → Nat) : List Stone :=
  (List.range width).flatMap fun x => [⟨x, 0, color x 0⟩, ⟨x, 1, color x 1⟩]

end Dealt

/-- The board of `boxoff reduce --construction dealt --colors k`. Each further color adds half as
many columns as red and blue have together. -/
def dealt (colors : Nat) (f : Formula) : List Stone :=
  let t := Dealt.table f
  let half := t.width / 2
  Dealt.twoRows (colors * half) fun x y => if x < t.width then t.color x y else x / half

end BoxOff
