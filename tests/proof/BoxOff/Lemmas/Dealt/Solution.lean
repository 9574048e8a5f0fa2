import BoxOff.Lemmas.Dealt.Cells

/-! A solution of two covered rows, told by when each stone leaves and which stone it takes. -/
namespace BoxOff.Dealt
open List

/-- A solution of `twoRows width color`. A stone is named by its column and its row. -/
structure Solution (width : Nat) (color : Nat → Nat → Nat) where
  /-- The number of the move in which a stone leaves. -/
  time : Nat → Nat → Nat
  /-- The two stones leave in one move. -/
  Takes : Nat → Nat → Nat → Nat → Prop
  total {x y} : x < width → y < 2 → ∃ x' y', Takes x y x' y'
  symm {x y x' y'} : Takes x y x' y' → Takes x' y' x y
  move {x y x' y'} : Takes x y x' y' → x < width ∧ y < 2 ∧ x' < width ∧ y' < 2 ∧
    ¬ (x = x' ∧ y = y') ∧ color x y = color x' y' ∧ time x y = time x' y'
  /-- A move removes only two stones. -/
  alone {x y x' y' u v} : Takes x y x' y' → u < width → v < 2 → time u v = time x y →
    u = x ∧ v = y ∨ u = x' ∧ v = y'
  /-- The other stones of a move's rectangle have left before it. -/
  empty {x y x' y'} (u v) : Takes x y x' y' → x ≤ u ∧ u ≤ x' ∧ (v = y ∨ v = y') →
    u = x ∧ v = y ∨ u = x' ∧ v = y' ∨ time u v < time x y

namespace Solution

private theorem timetable {board} (h : Solvable board) (distinct : board.Nodup) :
    ∃ (time : Stone → Nat) (takes : Stone → Stone → Prop), (∀ a ∈ board, ∃ b, takes a b) ∧
      ∀ a b, takes a b → takes b a ∧ a ∈ board ∧ a ≠ b ∧ a.color = b.color ∧ time a = time b ∧
        ∀ s ∈ board, s ≠ a → s ≠ b → time s ≠ time a ∧ (InBox a b s → time s < time a) := by
  induction h with
  | cleared => exact ⟨fun _ => 0, fun _ _ => False, by simp, by simp⟩
  | @move board rest a b perm same empty _ ih =>
    have fresh := perm.nodup distinct
    simp only [nodup_cons, mem_cons, not_or] at fresh
    have ⟨time, takes, total, legal⟩ := ih fresh.2.2
    have mem {s} : s ∈ board ↔ s = a ∨ s = b ∨ s ∈ rest := by simp [perm.mem_iff]
    refine ⟨fun s => if s ∈ rest then time s + 1 else 0,
      fun c d => c = a ∧ d = b ∨ c = b ∧ d = a ∨ takes c d, fun c hc => ?_, ?_⟩
    · rcases mem.1 hc with h | h | h
      · exact ⟨b, .inl ⟨h, rfl⟩⟩
      · exact ⟨a, .inr (.inl ⟨h, rfl⟩)⟩
      · exact (total c h).imp fun _ h => .inr (.inr h)
    · rintro c d (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | h)
      · grind
      · have {s} : InBox c d s → InBox d c s := by simp only [InBox]; omega
        grind
      · have ⟨back, hc, ne, same, together, others⟩ := legal c d h
        have hd := (legal d c back).2.1
        refine ⟨.inr (.inr back), mem.2 (.inr (.inr hc)), ne, same, by simp [hc, hd, together],
          fun s _ => ?_⟩
        by_cases hs : s ∈ rest
        · simpa [hs, hc] using others s hs
        · simp [hs, hc]

/-- A board that can be cleared has a solution in these terms. -/
theorem of_solvable {width color} (h : Solvable (twoRows width color)) :
    Nonempty (Solution width color) := by
  have ⟨time, takes, total, legal⟩ := timetable h (twoRows_nodup ..)
  let stone (x y) : Stone := ⟨x, y, color x y⟩
  have mem {x y} : stone x y ∈ twoRows width color ↔ x < width ∧ y < 2 := by
    simp [mem_twoRows, stone]
  have ne {x y x' y'} : stone x y ≠ stone x' y' ↔ ¬ (x = x' ∧ y = y') := by grind
  have inside {x y b} (h : takes (stone x y) b) := mem.1 (legal _ _ h).2.1
  refine ⟨fun x y => time (stone x y), fun x y x' y' => takes (stone x y) (stone x' y'),
    fun hx hy => ?_, fun h => (legal _ _ h).1, fun h => ?_, fun h hu hv _ => ?_, ?_⟩
  · have ⟨⟨x', y', c⟩, h⟩ := total _ (mem.2 ⟨hx, hy⟩)
    obtain rfl : c = color x' y' := (mem_twoRows.1 (legal _ _ (legal _ _ h).1).2.1).2.2
    exact ⟨x', y', h⟩
  · have ⟨back, _, two, same, together, _⟩ := legal _ _ h
    exact ⟨(inside h).1, (inside h).2, (inside back).1, (inside back).2, ne.1 two, same, together⟩
  · have := (legal _ _ h).2.2.2.2.2 _ (mem.2 ⟨hu, hv⟩)
    simp only [ne] at this
    false_or_by_contra
    exact (this (by omega) (by omega)).1 ‹_›
  · intro x y x' y' u v h _
    have := inside h
    have := inside (legal _ _ h).1
    have := (legal _ _ h).2.2.2.2.2 (stone u v) (mem.2 (by omega))
    simp only [ne] at this
    false_or_by_contra
    have := (this (by omega) (by omega)).2 (by simp only [InBox, stone]; omega)
    omega

/-- A stone takes only one stone. -/
theorem unique {width color} (sol : Solution width color) {x y x' y' u v}
    (h : sol.Takes x y x' y') (h' : sol.Takes x y u v) : u = x' ∧ v = y' := by
  have ⟨_, _, hu, hv, _, _, together⟩ := sol.move h'
  have := sol.alone h hu hv together.symm
  omega

end BoxOff.Dealt.Solution
