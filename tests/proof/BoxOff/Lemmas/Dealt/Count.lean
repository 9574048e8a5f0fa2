import BoxOff.Lemmas.Dealt.Cells

/-! Counting the blues. Red is 0 and blue is 1, so their number is the sum of the colors. -/
namespace BoxOff.Dealt
open List

/-- `g 0 + … + g (n - 1)`. -/
def total (g : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => total g n + g n

variable {g g' : Nat → Nat} {n a b : Nat}

theorem total_congr (h : ∀ i < n, g i = g' i) : total g n = total g' n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [total, total, ih fun i hi => h i (by omega), h n (by omega)]

theorem total_const (h : ∀ i < n, g i = a) : total g n = n * a := by
  induction n with
  | zero => simp [total]
  | succ n ih => rw [total, ih fun i hi => h i (by omega), h n (by omega), Nat.succ_mul]

theorem total_add (g a b) : total g (a + b) = total g a + total (fun i => g (a + i)) b := by
  induction b with
  | zero => rfl
  | succ b ih => rw [← Nat.add_assoc, total, total, ih, Nat.add_assoc]

theorem total_mul (g a n) :
    total g (n * a) = total (fun i => total (fun j => g (i * a + j)) a) n := by
  induction n with
  | zero => simp [total]
  | succ n ih => rw [Nat.succ_mul, total_add, ih, total]

theorem total_pairs (h : ∀ i < n, g (2 * i) + g (2 * i + 1) = a) : total g (2 * n) = n * a := by
  rw [Nat.mul_comm, total_mul]
  exact total_const fun i hi => by simpa [total, Nat.mul_comm] using h i hi

theorem countP_twoRows (test : Stone → Bool) (width color) : (twoRows width color).countP test =
    total (fun x => (test ⟨x, 0, color x 0⟩).toNat + (test ⟨x, 1, color x 1⟩).toNat) width := by
  induction width with
  | zero => rfl
  | succ w ih =>
    simp only [twoRows_succ, countP_append, ih, total, countP_cons, countP_nil, Bool.toNat,
      cond_eq_ite]
    omega

theorem length_twoRows (width color) : (twoRows width color).length = 2 * width := by
  simp [twoRows, map_const', Nat.mul_comm]

/-- A crew has 8 blues, and a slot's bottom row has 25 less its size. -/
private def Slot.blues (s : Slot) : Nat := (if s.kind = .blank then 0 else 8) + (25 - s.size)

namespace Table
variable (t : Table) {x : Nat}

/-- The blues of row `y`, from column `x` on. -/
def blues (x y : Nat) : Nat := total (fun i => t.color (x + i) y) (t.width - x)

theorem blues_succ (y) (h : x < t.width) : t.blues x y = t.color x y + t.blues (x + 1) y := by
  rw [blues, show t.width - x = 1 + (t.width - (x + 1)) by omega, total_add]
  simp [total, blues, Nat.add_assoc]

theorem blues_width (y) : t.blues t.width y = 0 := by simp [blues, total]

/-- The blues of both rows, from column `x` on. -/
private def both (x : Nat) : Nat := t.blues x 0 + t.blues x 1

private theorem both_add (x n) (h : x + n ≤ t.width) :
    t.both x = total (fun i => t.color (x + i) 0 + t.color (x + i) 1) n + t.both (x + n) := by
  induction n with
  | zero => simp [total]
  | succ n ih =>
    have := t.blues_succ (x := x + n) 0 h
    have := t.blues_succ (x := x + n) 1 h
    rw [ih (by omega), total, both, both, ← Nat.add_assoc x]
    omega

private theorem slot_blues {s} (hs : s < t.slots) :
    total (fun c => t.color (t.start + (s * 34 + c)) 0 + t.color (t.start + (s * 34 + c)) 1) 34 =
      (t.slot s).blues := by
  rw [total_congr (g' := fun c => (t.slot s).kind.top c + bottom (t.slot s).size c) fun c hc => by
    rw [← Nat.add_assoc, Nat.mul_comm, t.color_top hs hc, t.color_bottom hs hc], Slot.blues]
  rcases t.size_cases s with h | h | h <;> rw [h] <;> cases (t.slot s).kind <;> decide

private theorem even_blues (pos : 1 ≤ t.n) (x) :
    total (fun p => (t.slot (x * (4 * t.m + 7) + p)).blues) (2 * t.m + 4) =
      if x = 0 then 37 * t.m + 74 else if x = t.n then 66 * t.m + 116 else 52 * t.m + 90 := by
  rw [total_congr fun p hp => congrArg _ (t.slot_even hp),
    show 2 * t.m + 4 = 1 + 2 * t.m + 3 by omega, total_add, total_add,
    total_pairs (n := t.m) (a := if x = 0 then 37 else if x = t.n then 66 else 52)]
  · simp only [total, evenSlot, Slot.blues]
    grind
  · simp only [evenSlot, Slot.blues]
    grind

private theorem odd_blues (x) :
    total (fun p => (t.slot (x * (4 * t.m + 7) + (2 * t.m + 4 + p))).blues) (2 * t.m + 3) =
      52 * t.m + 80 := by
  have crew (p) : (t.oddSlot x p).blues = if p = 0 ∨ p = 2 * t.m + 1 then 27 else 26 := by
    simp only [oddSlot, Slot.blues]
    grind
  rw [total_congr fun p hp => by rw [← Nat.add_assoc, t.slot_odd hp, crew],
    show 2 * t.m + 3 = 1 + 2 * t.m + 2 by omega, total_add, total_add,
    total_const (n := 2 * t.m) (a := 26) fun i hi => if_neg (by omega)]
  simp only [total]
  grind

private theorem slots_blues (pos : 1 ≤ t.n) :
    total (fun s => (t.slot s).blues) t.slots + 17 * (t.m + 3) + 2 = t.h := by
  have rounds (x) (low : 1 ≤ x) (high : x ≤ t.n) :
      total (fun s => (t.slot s).blues) (x * (4 * t.m + 7)) + 15 * t.m + 16 =
        104 * (x * t.m) + 170 * x := by
    induction x with
    | zero => omega
    | succ x ih =>
      have split := total_add (fun p => (t.slot (x * (4 * t.m + 7) + p)).blues)
        (2 * t.m + 4) (2 * t.m + 3)
      rw [t.even_blues pos, t.odd_blues,
        show 2 * t.m + 4 + (2 * t.m + 3) = 4 * t.m + 7 by omega] at split
      rw [Nat.succ_mul x, Nat.succ_mul x, total_add, split]
      by_cases first : x = 0
      · simp [first, total]; omega
      · have := ih (by omega) (by omega)
        rw [if_neg first, if_neg (by omega)]
        omega
  have := rounds t.n pos (Nat.le_refl _)
  rw [slots, total_add, t.even_blues pos, if_neg (by omega), if_pos rfl, h]
  omega

private theorem both_plain (x n) (low : t.Z + 2 * t.h ≤ x) (high : x + 2 * n ≤ t.width)
    (h : x + 2 * n ≤ t.start ∨ t.start + 34 * t.slots ≤ x) :
    t.both x = n + t.both (x + 2 * n) := by
  rw [t.both_add x _ high, total_pairs (a := 1), Nat.mul_one]
  intro i hi
  iterate 4 rw [t.color_plain (by omega) (by omega)]
  simp only [if_true, Nat.one_ne_zero, if_false]
  omega

/-- The slots and the end have `h - 2` blues. -/
theorem blues_start (pos : 1 ≤ t.n) : t.blues t.start 0 + t.blues t.start 1 + 2 = t.h := by
  have := t.lengths
  have := t.slots_blues pos
  have slots := t.both_add t.start (t.slots * 34) (by omega)
  rw [total_mul, total_congr fun s hs => t.slot_blues hs] at slots
  have last := t.both_plain (t.start + t.slots * 34) (17 * (t.m + 3)) (by omega) (by omega)
    (by omega)
  rw [show t.start + t.slots * 34 + 2 * (17 * (t.m + 3)) = t.width by omega] at last
  simp only [both, blues_width] at slots last
  omega

private theorem countP_blue (x) (high : x ≤ t.width) :
    (twoRows t.width t.color).countP (fun s => x ≤ s.x ∧ s.color = 1) = t.both x := by
  have all := t.both_add x (t.width - x) (by omega)
  have split := Nat.add_sub_cancel' high
  rw [split, show t.both t.width = 0 by simp [both, blues_width]] at all
  rw [countP_twoRows, ← split, total_add, all, total_const (a := 0) fun i hi => by
    simp [Nat.not_le.2 hi], Nat.mul_zero, Nat.zero_add]
  refine total_congr fun i _ => ?_
  have (c) (h : c < 2) : (decide (c = 1)).toNat = c := by revert c; decide
  simp [this _ (t.color_lt ..)]

end Table

/-- **The count lemma.** The stock has `2h - 2` blues, and half of the board's stones are blue. -/
theorem count_lemma (t : Table) (pos : 1 ≤ t.n) :
    (twoRows t.width t.color).countP (fun s => t.Z + 2 * t.h ≤ s.x ∧ s.color = 1) + 2 = 2 * t.h ∧
    (twoRows t.width t.color).countP (·.color == 1) = t.width := by
  have := t.lengths
  have slots : t.both t.start + 2 = t.h := t.blues_start pos
  have feed := t.both_plain (t.Z + 2 * t.h) t.h (by omega) (by omega) (by omega)
  rw [show t.Z + 2 * t.h + 2 * t.h = t.start by omega] at feed
  have comb := t.both_add t.Z (2 * t.h) (by omega)
  rw [total_const (a := 1) fun i hi => by
    rw [t.color_comb (by omega) (by omega), t.color_comb (by omega) (by omega)]; omega] at comb
  have ballast := t.both_add 0 t.Z (by omega)
  rw [total_const (a := 2) fun i hi => by
    rw [t.color_ballast (by omega), t.color_ballast (by omega)], Nat.zero_add] at ballast
  have all := t.countP_blue 0 (by omega)
  rw [countP_congr (q := (·.color == 1)) (by simp)] at all
  rw [t.countP_blue _ (by omega), all]
  omega

end BoxOff.Dealt
