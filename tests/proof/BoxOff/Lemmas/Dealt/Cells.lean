import BoxOff.Construction.Dealt
import BoxOff.Lemmas.Requests

/-! The dealt board, cell by cell, and the formula as a table. -/
namespace BoxOff.Dealt
open List

theorem mem_twoRows {width color s} :
    s ∈ twoRows width color ↔ s.x < width ∧ s.y < 2 ∧ s.color = color s.x s.y := by
  obtain ⟨x, y, c⟩ := s
  simp only [twoRows, mem_flatMap, mem_range, mem_cons, Stone.mk.injEq, not_mem_nil, or_false]
  grind

theorem twoRows_succ (width color) : twoRows (width + 1) color =
    twoRows width color ++ [⟨width, 0, color width 0⟩, ⟨width, 1, color width 1⟩] := by
  simp [twoRows, range_succ]

theorem twoRows_congr {width color color'} (h : ∀ x < width, ∀ y, color x y = color' x y) :
    twoRows width color = twoRows width color' := by
  induction width with
  | zero => rfl
  | succ w ih => simp [twoRows_succ, ih fun x hx => h x (by omega), h w]

theorem twoRows_cells (width color) : ((twoRows width color).map fun s => (s.x, s.y)).Nodup := by
  refine pairwise_map.2 (pairwise_flatMap.2 ⟨by simp, nodup_range.imp fun h => ?_⟩)
  simp [h]

theorem twoRows_nodup (width color) : (twoRows width color).Nodup :=
  (pairwise_map.1 (twoRows_cells width color)).imp (by rintro _ _ h rfl; exact h rfl)

namespace Table
variable (t : Table) {x y s c p : Nat}

/-- The lengths, in a form for `omega`. -/
theorem lengths : t.Z % 2 = 0 ∧ 240 ≤ t.Z ∧ 153 ≤ t.h ∧ t.start = t.Z + 4 * t.h ∧
    t.width = t.start + 34 * t.slots + 34 * (t.m + 3) ∧
    t.Z = 34 * t.slots + 34 * (t.m + 3) + 2 := by
  have : t.n * (4 * t.m + 7) = 4 * (t.n * t.m) + 7 * t.n := by grind
  simp only [Z, h, start, width, slots, true_and]
  omega

theorem color_ballast (h : x < t.Z) : t.color x y = 1 := if_pos h

theorem color_comb (low : t.Z ≤ x) (high : x < t.Z + 2 * t.h) : t.color x y = (x + y + 1) % 2 := by
  rw [color, if_neg (by omega), if_pos high]

/-- The feed and the end. -/
theorem color_plain (low : t.Z + 2 * t.h ≤ x) (h : x < t.start ∨ t.start + 34 * t.slots ≤ x) :
    t.color x y = if y = 0 then 0 else (x + 1) % 2 := by
  rw [color, if_neg (by omega), if_neg (by omega), if_neg (by omega)]

theorem color_slot (hs : s < t.slots) (hc : c < 34) : t.color (t.start + 34 * s + c) y =
    if y = 0 then (t.slot s).kind.top c else bottom (t.slot s).size c := by
  have : t.start = t.Z + 4 * t.h := rfl
  rw [color, if_neg (by omega), if_neg (by omega), if_pos (by omega),
    show (t.start + 34 * s + c - t.start) / 34 = s by omega,
    show (t.start + 34 * s + c - t.start) % 34 = c by omega]

theorem color_top (hs : s < t.slots) (hc : c < 34) :
    t.color (t.start + 34 * s + c) 0 = (t.slot s).kind.top c := t.color_slot hs hc

theorem color_bottom (hs : s < t.slots) (hc : c < 34) :
    t.color (t.start + 34 * s + c) 1 = bottom (t.slot s).size c := t.color_slot hs hc

theorem color_lt (x y) : t.color x y < 2 := by
  simp only [color, Kind.top, bottom]
  repeat' split
  all_goals omega

private theorem slot_add (hp : p < 4 * t.m + 7) : t.slot (x * (4 * t.m + 7) + p) =
    if p < 2 * t.m + 4 then t.evenSlot x p else t.oddSlot x (p - (2 * t.m + 4)) := by
  rw [slot, Nat.add_comm _ p, Nat.add_mul_div_right _ _ (by omega), Nat.add_mul_mod_self_right,
    Nat.mod_eq_of_lt hp, Nat.div_eq_of_lt hp, Nat.zero_add]

theorem slot_even (hp : p < 2 * t.m + 4) : t.slot (x * (4 * t.m + 7) + p) = t.evenSlot x p := by
  rw [t.slot_add (by omega), if_pos hp]

theorem slot_odd (hp : p < 2 * t.m + 3) :
    t.slot (x * (4 * t.m + 7) + (2 * t.m + 4) + p) = t.oddSlot x p := by
  rw [Nat.add_assoc, t.slot_add (by omega), if_neg (by omega), Nat.add_sub_cancel_left]

theorem size_cases (s) : (t.slot s).size = 0 ∨ (t.slot s).size = 6 ∨ (t.slot s).size = 7 := by
  simp only [slot, evenSlot, oddSlot]
  split <;> simp only <;> repeat' split
  all_goals simp

/-- The assignment makes every clause true. -/
def Satisfies (value : Nat → Bool) : Prop :=
  ∀ j, 1 ≤ j → j ≤ t.m → ∃ x < t.n, t.has j x (value x) = true

end Table

theorem table_pos (f) : 1 ≤ (table f).n := Nat.le_max_left ..

theorem dealt_two (f) : dealt 2 f = twoRows (table f).width (table f).color := by
  have := (table f).lengths
  rw [dealt, show 2 * ((table f).width / 2) = (table f).width by omega]
  exact twoRows_congr fun x hx y => if_pos hx

theorem satisfiable_iff (f) : Satisfiable f ↔ ∃ value, (table f).Satisfies value := by
  constructor
  · rintro ⟨value, h⟩
    refine ⟨fun x => value ((vars f).getD x 0), fun j low high => ?_⟩
    have hj : j - 1 < f.length := by simp only [table] at high; omega
    have ⟨l, hl, holds⟩ := h f[j - 1] (getElem_mem hj)
    have : l.1 ∈ vars f :=
      mem_mergeSort.2 (mem_eraseDups.2 (mem_map_of_mem (mem_flatten.2 ⟨_, getElem_mem hj, hl⟩)))
    have ⟨x, hx, name⟩ := getElem_of_mem this
    exact ⟨x, by simp only [table]; omega, by simpa [table, hx, hj, name, holds]⟩
  · rintro ⟨value, h⟩
    refine ⟨fun name => value ((vars f).idxOf name), fun clause hc => ?_⟩
    obtain ⟨j, hj, rfl⟩ := getElem_of_mem hc
    have ⟨x, _, has⟩ := h (j + 1) (by omega) hj
    by_cases hx : x < (vars f).length
    · exact ⟨((vars f)[x], value x), by simpa [table, hx, hj] using has,
        by simp [(nodup_vars f).idxOf_getElem]⟩
    · simp [table, hx] at has

end BoxOff.Dealt
