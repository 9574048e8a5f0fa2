import BoxOff.Lemmas.Dealt.Comb

/-! A latch can be rid of a single red only by borrowing. -/
namespace BoxOff.Dealt.CombedSolution
variable {width comb stock : Nat} {color : Nat → Nat → Nat}
  (sol : CombedSolution width color comb stock) {x : Nat}

/-- **The latch lemma.** Let the top row of the stock have blue, red, red, blue from column `x` on,
and let the stop, below the first red, be blue. If both reds leave before the stop, then they take
each other, or the top tip fetches the first, and the second is fetched by it too or takes the loan
below it. -/
theorem latch_lemma (hx : stock ≤ x) (hx' : x + 3 < width)
    (latch : color x 0 = 1 ∧ color (x + 1) 0 = 0 ∧ color (x + 2) 0 = 0 ∧ color (x + 3) 0 = 1 ∧
      color (x + 1) 1 = 1)
    (first : sol.time (x + 1) 0 < sol.time (x + 1) 1)
    (second : sol.time (x + 2) 0 < sol.time (x + 1) 1) :
    sol.Takes (x + 1) 0 (x + 2) 0 ∨
      sol.Fetches 0 (x + 1) 0 ∧ (sol.Fetches 0 (x + 2) 0 ∨ sol.Takes (x + 2) 0 (x + 2) 1) := by
  have ⟨before, red₁, red₂, after, _⟩ := latch
  have ⟨_, before'⟩ := sol.blue_fetched hx (by omega) (by omega) before
  have ⟨_, after'⟩ := sol.blue_fetched (by omega) hx' (by omega) after
  have options (a) (_ : x < a ∧ a < x + 3) (red : color a 0 = 0)
      (early : sol.time a 0 < sol.time (x + 1) 1) :
      sol.Fetches 0 a 0 ∨ sol.Takes a 0 (2 * x + 3 - a) 0 ∨ a = x + 2 ∧ sol.Takes a 0 a 1 := by
    have ⟨u, v, h⟩ := sol.total (x := a) (y := 0) (by omega) (by omega)
    have ⟨_, _, _, _, _, same, together⟩ := sol.move h
    -- The blue after the reds hides all that lies beyond them.
    have : u < x + 3 := by
      false_or_by_contra
      have := sol.way_clear after' a 0 (by omega)
      rcases sol.empty (x + 3) 0 h (by omega) with _ | ⟨rfl, rfl⟩ | _ <;> omega
    obtain rfl | rfl : v = 0 ∨ v = 1 := by omega
    · by_cases left : u < stock
      · exact .inl ⟨u, by have := sol.pattern u 0 left; omega, left, by omega, sol.symm h⟩
      -- Once the blue before the reds is gone, so is the top stock before it.
      obtain rfl : u = 2 * x + 3 - a := by
        false_or_by_contra
        rcases sol.empty x 0 (sol.symm h) (by omega) with ⟨rfl, _⟩ | _ | _
        · omega
        · omega
        · have : u ≠ x := by rintro rfl; omega
          have := sol.way_clear before' u 0 (by omega)
          omega
      exact .inr (.inl h)
    · -- The stop hides the bottom row, but for the loan.
      obtain ⟨rfl, rfl⟩ : a = x + 2 ∧ u = x + 2 := by
        false_or_by_contra
        by_cases u ≤ x + 1
        · rcases sol.empty (x + 1) 1 (sol.symm h) (by omega) with ⟨rfl, _⟩ | _ | _ <;> omega
        · have := sol.empty (x + 1) 1 h (by omega)
          omega
      exact .inr (.inr ⟨rfl, h⟩)
  have one := options (x + 1) (by omega) red₁ first
  have two := options (x + 2) (by omega) red₂ second
  rw [show 2 * x + 3 - (x + 1) = x + 2 by omega] at one
  rw [show 2 * x + 3 - (x + 2) = x + 1 by omega] at two
  rcases one with one | one | ⟨_, _⟩
  · rcases two with two | two | two
    · exact .inr ⟨one, .inl two⟩
    · exact .inl (sol.symm two)
    · exact .inr ⟨one, .inr two.2⟩
  · exact .inl one
  · omega

/-- A stone that takes a stock stone is not fetched. -/
theorem not_fetched {x y x' y'} (h : sol.Takes x y x' y') (_ : stock ≤ x') : ¬ sol.Fetched x y :=
  fun ⟨_, _, _, _, _, h'⟩ => by have := sol.unique h (sol.symm h'); omega

end BoxOff.Dealt.CombedSolution
