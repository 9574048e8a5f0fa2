import BoxOff.Lemmas.Dealt.Latch
import BoxOff.Lemmas.Dealt.Store

/-! How many reds a crew draws from a store that lies to its left. -/
namespace BoxOff.Dealt.CombedSolution
variable {width comb stock : Nat} {color : Nat → Nat → Nat} {x k a c : Nat}
  (sol : CombedSolution width color comb stock)
  (crew : Crew width color stock x k) (store : Store width color stock a c)
  (uses : sol.Uses x k a c) (left : a + 10 + c ≤ x)
include crew store uses left

omit left in
private theorem outlasts : sol.time (x + 7 + k) 0 ≤ sol.time (a + 5 + c + 4) 1 :=
  have ⟨_, _, _, _, _, shift, _⟩ := uses
  (sol.confined crew store shift (by omega)).1

omit left in
private theorem from_store {u} (shift : sol.InShift x k u) (red : color u 1 = 0) :
    a + 5 ≤ u ∧ u < a + 5 + c :=
  have ⟨_, _, _, _, _, shift', _⟩ := uses
  (sol.confined crew store shift' (by omega)).2 u shift red

/-- The dam after the store hides the crew from the bottom tip. -/
private theorem by_top {z} (fetched : sol.Fetched z 0) (inside : x ≤ z ∧ z ≤ x + 7 + k) :
    sol.Fetches 0 z 0 := by
  have ⟨r, fetch⟩ := fetched
  obtain rfl | rfl : r = 0 ∨ r = 1 := by have := sol.fetches_inside fetch; omega
  · exact fetch
  have := sol.way_clear fetch (a + 5 + c + 4) 1 (by have := store.fits; omega)
  have := sol.outlasts crew store uses
  have := sol.no_later fetched (sol.crew_fetched crew _ (by omega)) inside.2
  omega

/-- Between two blues of the crew, the top tip fetches a red of the store or one of the crew. -/
private theorem gap (z z') (h : x ≤ z ∧ z < z' ∧ z' < x + 8 + k ∧
      (z < x + 4 ∨ x + 4 + k ≤ z) ∧ (z' < x + 4 ∨ x + 4 + k ≤ z')) :
    ∃ u, sol.Fetched u 1 ∧ (a + 5 ≤ u ∧ u < a + 5 + c) ∧
        sol.time z 0 < sol.time u 1 ∧ sol.time u 1 < sol.time z' 0 ∨
      sol.Fetched u 0 ∧ z < u ∧ u < z' := by
  have hz := sol.crew_fetched crew z (by omega)
  have hz' := sol.crew_fetched crew z' (by omega)
  have blue := crew.blue z (by omega)
  have ⟨u, v, fetch, _, after, before⟩ := sol.alternate
    (sol.by_top crew store uses left hz (by omega)) (sol.by_top crew store uses left hz' (by omega))
    (blue.trans (crew.blue z' (by omega)).symm) (sol.earlier hz hz' h.2.1)
  have fetched : sol.Fetched u v := ⟨0, fetch⟩
  obtain rfl | rfl : v = 0 ∨ v = 1 := by have := sol.fetched_inside fetched; omega
  · exact ⟨u, .inr ⟨fetched, sol.left_of hz fetched after, sol.left_of fetched hz' before⟩⟩
  · exact ⟨u, .inl ⟨fetched, sol.from_store crew store uses
      (sol.inShift crew fetched hz hz' after before (by omega)) (by omega), after, before⟩⟩

/-- The three gaps of four adjacent blues take three reds of the store. -/
private theorem three_gaps (z) (half : z = x ∨ z = x + 4 + k) :
    ∃ u u', sol.Fetched u 1 ∧ sol.Fetched u' 1 ∧ a + 5 ≤ u ∧ u + 2 ≤ u' ∧ u' < a + 5 + c ∧
      sol.time z 0 < sol.time u 1 ∧ sol.time u' 1 < sol.time (z + 3) 0 := by
  have gap := sol.gap crew store uses left
  obtain ⟨u₁, ⟨h₁, inside₁, after, before₁⟩ | ⟨_, _⟩⟩ := gap z (z + 1) (by omega)
  case inr => omega
  obtain ⟨u₂, ⟨h₂, _, after₂, before₂⟩ | ⟨_, _⟩⟩ := gap (z + 1) (z + 2) (by omega)
  case inr => omega
  obtain ⟨u₃, ⟨h₃, inside₃, after₃, before⟩ | ⟨_, _⟩⟩ := gap (z + 2) (z + 3) (by omega)
  case inr => omega
  have := sol.left_of h₁ h₂ (Nat.lt_trans before₁ after₂)
  have := sol.left_of h₂ h₃ (Nat.lt_trans before₂ after₃)
  exact ⟨u₁, u₃, h₁, h₃, inside₁.1, by omega, inside₃.2, after, before⟩

/-- In the middle gap of a heavy crew, or of a double crew that does not borrow, the top tip fetches
a bottom stone. -/
private theorem middle_gap
    (needy : k = 0 ∨ k = 2 ∧ color (x + 4) 1 = 1 ∧ ¬ sol.Takes (x + 5) 0 (x + 5) 1) :
    ∃ u, sol.Fetched u 1 ∧ sol.time (x + 3) 0 < sol.time u 1 ∧
      sol.time u 1 < sol.time (x + 4 + k) 0 := by
  obtain ⟨u, ⟨fetched, _, times⟩ | ⟨fetched, _, _⟩⟩ :=
    sol.gap crew store uses left (x + 3) (x + 4 + k) (by omega)
  · exact ⟨u, fetched, times⟩
  obtain rfl | ⟨rfl, stop, thrifty⟩ := needy
  · omega
  have ⟨_, _, _⟩ := crew.fits
  have blue := sol.crew_fetched crew
  have red₁ := crew.red (x + 4) (by omega)
  have red₂ := crew.red (x + 5) (by omega)
  -- Both reds leave before the crew's last blue, and the stop leaves after it.
  have early (z) (_ : x ≤ z ∧ z < x + 6) : sol.time z 0 < sol.time (x + 4) 1 := by
    have := (blue (x + 7 + 2) (by omega)).elim fun _ last => sol.way_clear last z 0 (by omega)
    have := sol.outlasts crew store uses
    have := sol.earlier (sol.dam_fetched store (a + 5 + c + 4) (by omega))
      (sol.blue_fetched (by omega) (by omega) (by omega) stop) (by omega)
    omega
  rcases sol.latch_lemma (x := x + 3) (by omega) (by omega)
    ⟨crew.blue _ (by omega), red₁, red₂, crew.blue _ (by omega), stop⟩
    (early _ (by omega)) (early _ (by omega)) with pair | ⟨first, second | borrows⟩
  · obtain rfl | rfl : u = x + 4 ∨ u = x + 5 := by omega
    · exact absurd fetched (sol.not_fetched pair (by omega))
    · exact absurd fetched (sol.not_fetched (sol.symm pair) (by omega))
  · have ⟨w, v, fetch, _, after, before⟩ := sol.alternate first second (red₁.trans red₂.symm)
      (sol.earlier ⟨0, first⟩ ⟨0, second⟩ (by omega))
    obtain rfl | rfl : v = 0 ∨ v = 1 := by have := sol.fetches_inside fetch; omega
    · have := sol.left_of ⟨0, first⟩ ⟨0, fetch⟩ after
      have := sol.left_of ⟨0, fetch⟩ ⟨0, second⟩ before
      omega
    · exact ⟨w, ⟨0, fetch⟩,
        Nat.lt_trans (sol.earlier (blue _ (by omega)) ⟨0, first⟩ (by omega)) after,
        Nat.lt_trans before (sol.earlier ⟨0, second⟩ (blue _ (by omega)) (by omega))⟩
  · exact absurd borrows thrifty

/-- **The draw lemma.** If a crew uses a store to its left, then the store has six reds from the
first that is fetched on. It has seven if the crew is heavy, or is double and does not borrow. -/
theorem draw_lemma : ∃ u, sol.Fetched u 1 ∧ a + 5 ≤ u ∧ u + 6 ≤ a + 5 + c ∧
    (k = 0 ∨ k = 2 ∧ color (x + 4) 1 = 1 ∧ ¬ sol.Takes (x + 5) 0 (x + 5) 1 →
      u + 7 ≤ a + 5 + c) := by
  have ⟨u₁, u₃, h₁, h₃, inside, _, _, _, before⟩ := sol.three_gaps crew store uses left x (.inl rfl)
  have ⟨u₄, u₆, h₄, _, _, _, _, after, _⟩ := sol.three_gaps crew store uses left _ (.inr rfl)
  refine ⟨u₁, h₁, inside, ?_, fun needy => ?_⟩
  · have := sol.earlier (sol.crew_fetched crew (x + 3) (by omega))
      (sol.crew_fetched crew (x + 4 + k) (by omega)) (by omega)
    have := sol.left_of h₃ h₄ (by omega)
    omega
  · have ⟨u, fetched, _, _⟩ := sol.middle_gap crew store uses left needy
    have := sol.left_of h₃ fetched (by omega)
    have := sol.left_of fetched h₄ (by omega)
    omega

end BoxOff.Dealt.CombedSolution
