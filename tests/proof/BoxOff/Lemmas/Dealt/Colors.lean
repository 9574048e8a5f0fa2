import BoxOff.Lemmas.Dealt.Count
import BoxOff.Lemmas.Rules

/-! The dealt board in any number of colors: it has the answer of the board in two, it could come
from a deal, and it is small. -/
namespace BoxOff.Dealt
open List

variable {k width more c : Nat} {color : Nat → Nat → Nat}

/-- Columns of a new color at the right edge do not change the answer. -/
private theorem solvable_add (old : ∀ x < width, ∀ y, color x y ≠ c)
    (new : ∀ i < more, ∀ y, color (width + i) y = c) :
    Solvable (twoRows (width + more) color) ↔ Solvable (twoRows width color) := by
  constructor
  · intro h
    suffices (twoRows (width + more) color).filter (·.color ≠ c) = twoRows width color from
      this ▸ h.without c
    clear h
    induction more with
    | zero =>
      refine filter_eq_self.2 fun s hs => ?_
      have ⟨hx, _, same⟩ := mem_twoRows.1 hs
      exact decide_eq_true (same ▸ old s.x hx s.y)
    | succ n ih =>
      rw [← Nat.add_assoc, twoRows_succ, filter_append, ih fun i hi => new i (by omega)]
      simp [new n]
  · intro h
    induction more with
    | zero => exact h
    | succ n ih =>
      rw [← Nat.add_assoc, twoRows_succ]
      refine .move _ _ perm_append_comm (by simp [new n]) (fun s hs => ?_)
        (ih fun i hi => new i (by omega))
      have := (mem_twoRows.1 hs).1
      simp only [InBox]
      omega

private def half (f : Formula) : Nat := (table f).width / 2

private def shade (f : Formula) (x y : Nat) : Nat :=
  if x < (table f).width then (table f).color x y else x / half f

private theorem dealt_eq (k f) : dealt k f = twoRows (k * half f) (shade f) := rfl

private theorem two_halves (f) : 2 * half f = (table f).width := by
  have := (table f).lengths
  simp only [half]
  omega

private theorem shade_old (two : 2 ≤ k) {f x} (h : x < k * half f) (y) : shade f x y < k := by
  unfold shade
  split
  · exact Nat.lt_of_lt_of_le (Table.color_lt ..) two
  · exact Nat.div_lt_of_lt_mul (Nat.mul_comm .. ▸ h)

private theorem shade_new (two : 2 ≤ k) {f i} (h : i < half f) (y) :
    shade f (k * half f + i) y = k := by
  have := two_halves f
  have := Nat.mul_le_mul_right (half f) two
  rw [shade, if_neg (by omega), Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt h]
  rfl

/-- Further colors do not change the answer. -/
theorem more_colors (two : 2 ≤ k) (f) : Solvable (dealt k f) ↔ Solvable (dealt 2 f) := by
  induction two with
  | refl => rfl
  | step two ih =>
    rw [← ih, dealt_eq, dealt_eq, Nat.succ_mul]
    exact solvable_add (fun x hx y => Nat.ne_of_lt (shade_old two hx y)) fun _ => shade_new two

theorem dealt_wellFormed (two : 2 ≤ k) (f) : WellFormed k (dealt k f) :=
  dealt_eq k f ▸ ⟨twoRows_cells .., fun s hs =>
    have ⟨hx, _, same⟩ := mem_twoRows.1 hs
    same ▸ shade_old two hx s.y⟩

theorem dealt_covered (k f) : Covered (dealt k f) := by
  rw [dealt_eq]
  refine ⟨k * half f, 2, fun x y => ⟨?_, fun ⟨hx, hy⟩ =>
    ⟨⟨x, y, shade f x y⟩, mem_twoRows.2 ⟨hx, hy, rfl⟩, rfl, rfl⟩⟩⟩
  rintro ⟨s, hs, rfl, rfl⟩
  exact (mem_twoRows.1 hs).imp_right (·.1)

theorem dealt_two_rows (k f) : ∀ s ∈ dealt k f, s.y < 2 :=
  dealt_eq k f ▸ fun _ hs => (mem_twoRows.1 hs).2.1

theorem dealt_balanced (two : 2 ≤ k) (f) : Balanced k (dealt k f) := by
  refine ⟨(table f).width, ?_⟩
  induction two with
  | refl =>
    have blue := (count_lemma _ (table_pos f)).2
    have all := length_eq_countP_add_countP (·.color == 1) (l := dealt 2 f)
    rw [countP_congr (p := fun s : Stone => decide ¬ (s.color == 1) = true) (q := (·.color == 0))
      fun s hs => by have := (dealt_wellFormed (Nat.le_refl 2) f).2 s hs; simp; omega] at all
    rw [dealt_two] at all ⊢
    rw [length_twoRows] at all
    intro c hc
    obtain rfl | rfl : c = 0 ∨ c = 1 := by omega
    all_goals omega
  | @step k two ih =>
    intro c hc
    rw [dealt_eq, Nat.succ_mul, countP_twoRows, total_add, ← countP_twoRows (·.color == c),
      ← dealt_eq, total_const (a := 2 * (k == c).toNat) fun i hi => by
        simp only [shade_new two hi]; omega]
    by_cases new : k = c
    · rw [countP_eq_zero.2 fun s hs => by have := (dealt_wellFormed two f).2 s hs; simp; omega]
      simp [new, ← two_halves, Nat.mul_comm]
    · simp [ih c (by omega), beq_false_of_ne new]

theorem dealt_bound (k f) : ∀ s ∈ dealt k f, s.x + s.y ≤ 1705 * k * f.size ^ 2 := by
  have hm : (table f).m ≤ f.size := by simp only [table, Formula.size]; omega
  have hn : (table f).n ≤ f.size := by
    have := length_vars f
    simp only [table, Formula.size] at *
    omega
  have small : half f ≤ 1705 * f.size ^ 2 := by
    have := Nat.mul_le_mul hn hm
    have := Nat.le_mul_self f.size
    have := table_pos f
    have := (table f).lengths
    simp only [half, Nat.pow_two, Table.Z, Table.h] at *
    omega
  intro s hs
  have ⟨hx, hy, _⟩ := mem_twoRows.1 (dealt_eq k f ▸ hs)
  have := Nat.mul_le_mul_left k small
  rw [Nat.mul_comm 1705, Nat.mul_assoc]
  omega

end BoxOff.Dealt
