import BoxOff.Lemmas.Dealt.Count
import BoxOff.Lemmas.Dealt.Draw

/-! What the store and draw lemmas say of the dealt board. From here on, slots take the place of
stones. -/
namespace BoxOff.Dealt

/-- Which store each crew uses, and which crews borrow. Both are named by their slots. -/
structure Draws (t : Table) where
  store : Nat → Nat
  Borrows : Nat → Prop
  /-- Each crew uses a store. -/
  stocked {p} : p < t.slots → (t.slot p).kind ≠ .blank →
    store p < t.slots ∧ (t.slot (store p)).size ≠ 0
  /-- Later crews use later stores. -/
  later {p p'} : p < p' → p' < t.slots → (t.slot p).kind ≠ .blank → (t.slot p').kind ≠ .blank →
    store p < store p'
  /-- A heavy crew uses no poor store to its left. -/
  heavy {p} : p < t.slots → store p < p → (t.slot p).kind = .heavy →
    ¬ ((t.slot (store p)).size = 6 ∨ Borrows (store p))
  /-- A double crew that uses a poor store to its left borrows. -/
  double {p} : p < t.slots → store p < p → (t.slot p).kind = .double →
    (t.slot (store p)).size = 6 ∨ Borrows (store p) → Borrows p
  /-- No crew uses a store to its left that has size 6 and is borrowed from. -/
  drained {p} : p < t.slots → store p < p → (t.slot p).kind ≠ .blank →
    (t.slot (store p)).size = 6 → ¬ Borrows (store p)

namespace Draws

-- Unfolding these makes `omega` slow.
attribute [local irreducible] Table.Z Table.h Table.start Table.width

variable (t : Table) {p : Nat}

/-- The number of reds between a crew's blues. -/
private def reds : Kind → Nat
  | .light => 1
  | .double => 2
  | _ => 0

/-- The dealt board is combed. -/
theorem combed (pos : 1 ≤ t.n) : Combed t.width t.color t.Z (t.Z + 2 * t.h) := by
  have := t.lengths
  refine ⟨by omega, t.color_lt, fun x y hx => ?_, by have := (count_lemma t pos).1; omega⟩
  by_cases ballast : x < t.Z
  · exact .inl ⟨ballast, t.color_ballast ballast⟩
  · exact .inr ⟨by omega, by rw [t.color_comb (by omega) hx]; omega⟩

private theorem crew_at (hp : p < t.slots) (crew : (t.slot p).kind ≠ .blank) :
    Crew t.width t.color (t.Z + 2 * t.h) (t.start + 34 * p) (reds (t.slot p).kind) := by
  have := t.lengths
  have : reds (t.slot p).kind ≤ 2 := by cases (t.slot p).kind <;> decide
  refine ⟨by omega, fun u ⟨low, high⟩ => ?_⟩
  obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le low
  rw [t.color_top hp (by omega)]
  generalize (t.slot p).kind = kind at crew high
  cases kind <;> simp only [Kind.top, reds] at high ⊢ <;> grind

private theorem store_at (hp : p < t.slots) :
    Store t.width t.color (t.Z + 2 * t.h) (t.start + 34 * p) (t.slot p).size := by
  have := t.lengths
  have := t.size_cases p
  refine ⟨by omega, fun u ⟨low, high⟩ => ?_⟩
  obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le low
  rw [t.color_bottom hp (by omega), bottom]
  split <;> split <;> omega

/-- Outside the stores, the bottom reds of the stock lie in odd columns. -/
private theorem red_cases {u} (stock : t.Z + 2 * t.h ≤ u) (red : t.color u 1 = 0) : u % 2 = 1 ∨
    ∃ q < t.slots, t.start + 34 * q + 5 ≤ u ∧ u < t.start + 34 * q + 5 + (t.slot q).size := by
  have := t.lengths
  by_cases plain : u < t.start ∨ t.start + 34 * t.slots ≤ u
  · rw [t.color_plain stock plain, if_neg (by omega)] at red
    exact .inl (by omega)
  obtain ⟨q, c, hq, hc, rfl⟩ : ∃ q c, q < t.slots ∧ c < 34 ∧ u = t.start + 34 * q + c :=
    ⟨(u - t.start) / 34, (u - t.start) % 34, by omega⟩
  rw [t.color_bottom hq hc, bottom] at red
  by_cases store : 5 ≤ c ∧ c < 5 + (t.slot q).size
  · exact .inr ⟨q, hq, by omega⟩
  · exact .inl (by split at red <;> omega)

private theorem red_pair (u) (stock : t.Z + 2 * t.h ≤ u) (_ : u + 1 < t.width)
    (red : t.color u 1 = 0) (next : t.color (u + 1) 1 = 0) :
    ∃ q < t.slots, t.start + 34 * q + 5 ≤ u ∧ u < t.start + 34 * q + 5 + (t.slot q).size := by
  refine (red_cases t stock red).elim (fun _ => ?_) id
  rcases red_cases t (by omega) next with _ | ⟨q, hq, _, _⟩
  · omega
  · exact ⟨q, hq, by have := (store_at t hq).blue u; omega⟩

/-- A solution gives draws, in which a crew borrows if the stones in column 5 of its slot take each
other. -/
theorem of_solution (sol : CombedSolution t.width t.color t.Z (t.Z + 2 * t.h)) :
    ∃ d : Draws t, ∀ p,
      d.Borrows p ↔ sol.Takes (t.start + 34 * p + 5) 0 (t.start + 34 * p + 5) 1 := by
  let Borrows (p) := sol.Takes (t.start + 34 * p + 5) 0 (t.start + 34 * p + 5) 1
  have ⟨store, uses⟩ := Classical.axiomOfChoice
    (r := fun p q => p < t.slots → (t.slot p).kind ≠ .blank → q < t.slots ∧
      sol.Uses (t.start + 34 * p) (reds (t.slot p).kind) (t.start + 34 * q) (t.slot q).size)
    fun p => by
      by_cases h : p < t.slots ∧ (t.slot p).kind ≠ .blank
      · exact (sol.store_lemma (crew_at t h.1 h.2) _ _ _ (fun _ => store_at t) (red_pair t)).imp
          fun _ h _ _ => h
      · exact ⟨0, fun hp crew => absurd ⟨hp, crew⟩ h⟩
  have draw {p} (hp : p < t.slots) (left : store p < p) (crew : (t.slot p).kind ≠ .blank) :
      ((t.slot (store p)).size = 6 → ¬ Borrows (store p)) ∧
      ((t.slot p).kind = .heavy ∨ (t.slot p).kind = .double ∧ ¬ Borrows p →
        ¬ ((t.slot (store p)).size = 6 ∨ Borrows (store p))) := by
    have ⟨hq, uses⟩ := uses p hp crew
    have := t.size_cases (store p)
    have ⟨u, fetched, _, _, seven⟩ :=
      sol.draw_lemma (crew_at t hp crew) (store_at t hq) uses (by omega)
    have loan (h : Borrows (store p)) : u ≠ t.start + 34 * store p + 5 := by
      rintro rfl
      exact sol.not_fetched (sol.symm h) (sol.fetched_inside fetched).1 fetched
    refine ⟨fun _ h => by have := loan h; omega, fun needy poor => ?_⟩
    have := seven <| needy.imp (congrArg reds) fun ⟨double, thrifty⟩ =>
      ⟨congrArg reds double, (store_at t hp).blue _ (by omega), thrifty⟩
    rcases poor with _ | h
    · omega
    · have := loan h
      omega
  refine ⟨⟨store, Borrows, fun hp crew => ?_, fun {p p'} lt hp' crew crew' => ?_,
    fun hp left heavy => (draw hp left (by simp [heavy])).2 (.inl heavy),
    fun hp left double poor => Classical.byContradiction fun thrifty =>
      (draw hp left (by simp [double])).2 (.inr ⟨double, thrifty⟩) poor,
    fun hp left crew => (draw hp left crew).1⟩, fun _ => .rfl⟩
  · have ⟨hq, _, _, _, _, _, _⟩ := uses _ hp crew
    exact ⟨hq, by omega⟩
  · have hp := Nat.lt_trans lt hp'
    have := (crew_at t hp crew).fits
    have := sol.uses_later (crew_at t hp crew) (crew_at t hp' crew') (by omega) (uses p hp crew).2
      (uses p' hp' crew').2 (by have := t.size_cases (store p'); omega)
    omega

end BoxOff.Dealt.Draws
