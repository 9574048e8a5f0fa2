import BoxOff.Lemmas.Dealt.Plan
import BoxOff.Lemmas.Dealt.PlayAdvance

/-! The play lemma: the crews' shifts, one after another, with the advances between them. -/
namespace BoxOff.Dealt.Play

attribute [local irreducible] Table.Z Table.h Table.start Table.width Table.slots

variable {t : Table} {lent : Nat → Prop} {u a c p r b : Nat}

/-! ## One shift -/

/-- The player wins if the tip has color `c`, the top stock begins in column `p`, and the bottom
stock begins in the store of slot `u`, with at least `r` of its reds sure to be there. -/
private def Stocked (t : Table) (lent : Nat → Prop) (u c p r : Nat) : Prop :=
  ∀ q, t.start + 34 * u + 5 ≤ q → q + r ≤ t.start + 34 * u + 5 + (t.slot u).size →
    (Spare t lent q → q + r < t.start + 34 * u + 5 + (t.slot u).size) → Wins t (Spare t lent) c p q

private theorem Stocked.top (h : Stocked t lent u (1 - c) (p + 1) r) (hp : p < t.width)
    (color : t.color p 0 = c) : Stocked t lent u c p r :=
  fun q low high loan => .fetchTop hp color (h q low high loan)

/-- The tip fetches the store's next red. -/
private theorem Stocked.draw (h : Stocked t lent u 1 p r) (hu : u < t.slots)
    (ahead : t.start + 34 * (u + 1) ≤ p ∧ p ≤ t.width) : Stocked t lent u 0 p (r + 1) := by
  have := size_le t u
  have fetch (q) (low : t.start + 34 * u + 5 ≤ q)
      (high : q + r < t.start + 34 * u + 5 + (t.slot u).size) :=
    Wins.fetchBottom (by omega) (by omega) (store_red (x := q) hu (by omega))
      (h (q + 1) (by omega) (by omega) fun spare => (not_spare u (by omega) spare).elim)
  refine fun q low high loan => fetch q low high fun _ spare => ?_
  have := loan spare
  exact fetch (q + 1) (by omega) (by omega) fun _ spare => (not_spare u (by omega) spare).elim

/-- Four adjacent blues draw three reds. -/
private theorem Stocked.four (h : Stocked t lent u 0 (p + 4) r) (hu : u < t.slots)
    (ahead : t.start + 34 * (u + 1) ≤ p ∧ p + 4 ≤ t.width)
    (blue : ∀ i < 4, t.color (p + i) 0 = 1) : Stocked t lent u 1 p (r + 3) :=
  have three := (h.top (c := 1) (by omega) (blue 3 (by omega))).draw hu (by omega)
  have two := (three.top (c := 1) (by omega) (blue 2 (by omega))).draw hu (by omega)
  have one := (two.top (c := 1) (by omega) (blue 1 (by omega))).draw hu (by omega)
  one.top (c := 1) (by omega) (blue 0 (by omega))

/-- The position between two shifts: the bottom stock begins with the red before slot `u`, and the
top stock with `b` reds or more before slot `a`. -/
private def Between (t : Table) (lent : Nat → Prop) (u a b : Nat) : Prop :=
  Affords t lent (t.start + 34 * a) (t.start + 34 * u - 1) b

/-- A crew leaves 24 top reds, of which the rest of its store's slot needs at most six. -/
private theorem shift (fits : Fits t lent u a) (ha : a < t.slots)
    (h : Between t lent (u + 1) (a + 1) 18) :
    Wins t (Spare t lent) 1 (t.start + 34 * a) (t.start + 34 * u + 5) := by
  have wide := t.lengths.2.2.2.2.1
  have ⟨before, crew, store, poor, loan⟩ := fits
  have hu : u < t.slots := by omega
  have top (i) (hi : i < 34) := t.color_top ha hi
  -- The last four blues, if `g` reds come before them.
  have last (g) (hg : g ≤ 2)
      (cells : ∀ i < 30, (t.slot a).kind.top (4 + g + i) = if i < 4 then 1 else 0) :
      Stocked t lent u 1 (t.start + 34 * a + 4 + g) 3 := by
    refine .four (r := 0) (fun q low high _ => ?_) hu (by omega) fun i hi => ?_
    · refine Affords.leave h hu (by omega) ⟨low, high⟩ _ (by omega) fun x _ _ => ?_
      rw [top_at ha (by omega), show x - _ = 4 + g + (x - (t.start + 34 * a + 4 + g)) by omega,
        cells _ (by omega), if_neg (by omega)]
    · rw [Nat.add_assoc _ 4, Nat.add_assoc, top _ (by omega), cells i (by omega), if_pos hi]
  -- The first four, if the middle gap and the last four draw `r` reds.
  have first (r) (gap : Stocked t lent u 0 (t.start + 34 * a + 4) r)
      (enough : r = 3 ∨ r = 4 ∧ ¬ ((t.slot u).size = 6 ∨ lent u)) :
      Wins t (Spare t lent) 1 (t.start + 34 * a) (t.start + 34 * u + 5) := by
    refine gap.four hu (by omega) (fun i hi => ?_) _ (by omega) (by omega) fun spare => ?_
    · rw [top i (by omega)]
      revert crew i
      cases (t.slot a).kind <;> decide
    · obtain _ | ⟨s, _, _ | ⟨_, lends⟩⟩ := spare
      · omega
      · omega
      obtain rfl : s = u := by omega
      have := loan lends
      obtain _ | ⟨_, rich⟩ := enough
      · omega
      · exact (rich (.inr lends)).elim
  have fourth := top 4 (by omega)
  have fifth := top 5 (by omega)
  cases kind : (t.slot a).kind with rw [kind] at last fourth fifth poor
  | blank => exact (crew kind).elim
  | heavy =>
    exact first 4 ((last 0 (by omega) (by decide)).draw hu (by omega))
      (.inr ⟨rfl, fun h => by simpa using poor h⟩)
  | light =>
    exact first 3 ((last 1 (by omega) (by decide)).top (c := 0) (by omega) fourth) (.inl rfl)
  | double =>
    have last := last 2 (by omega) (by decide)
    by_cases borrows : lent a ∧ 6 ≤ (t.slot a).size
    · refine first 3 (.top (fun q low high spare => ?_) (by omega) fourth) (.inl rfl)
      have := size_le t u
      exact .takeBelow (by omega) (by omega) fifth (store_red ha (by omega))
        (.inr ⟨a, ha, .inr ⟨rfl, borrows.1⟩⟩) (last q low high spare)
    · refine first 4 (fun q low high spare => ?_) (.inr ⟨rfl, fun h => borrows ?_⟩)
      · exact .pairTop (by omega) fourth fifth (last.draw hu (by omega) q low high spare)
      · simpa using poor h

/-! ## All shifts -/

/-- Five top reds reach the store, and a sixth turns the tip blue. One that is left over takes the
red below it. -/
private theorem Between.use (h : Between t lent (u + 1) (a + 1) 18) (fits : Fits t lent u a)
    (ha : a < t.slots) : Between t lent u a 6 := by
  have wide := t.lengths.2.2.2.2.1
  have before := fits.before
  have wins := shift fits ha h
  refine Affords.enter (b := 1) (.pair (by omega) fun p _ _ reds => ?_) (by omega) (by omega)
  refine .fetchTop (by omega) (reds p (by omega) (by omega)) ?_
  by_cases none : p + 1 = t.start + 34 * a
  · rwa [none]
  refine .takeBelow (by omega) (by omega) (reds _ (by omega) (by omega)) ?_
    (.inr ⟨a - 1, by omega, .inl (by omega)⟩) ?_
  · rw [show p + 1 = t.start + 34 * a - 1 by omega, red_before (by omega)]
  · rwa [show p + 1 + 1 = t.start + 34 * a by omega]

/-- A team. The skipped store needs at most eleven more top reds. -/
private theorem Between.team {k d u' a'} (h : Between t lent u' a' 18)
    (serves : Serves t lent u a k d) (next : u' = u + k + 1 ∧ a' = a + k) (ha : a' ≤ t.slots) :
    Between t lent u a 18 := by
  have wide := t.lengths.2.2.2.2.1
  have ⟨⟨inside, store⟩, fits⟩ := serves
  suffices ∀ n i, i + n = k → Between t lent (u + if i ≤ d then i else i + 1) (a + i) 18 by
    simpa using this k 0 (by omega)
  intro n
  induction n with intro i hi
  | zero => rwa [if_neg (by omega), show u + (i + 1) = u' by omega, show a + i = a' by omega]
  | succ n ih =>
    have rest := ih (i + 1) (by omega)
    have fits := fits i (by omega)
    obtain early | rfl | late := Nat.lt_trichotomy i d
    · rw [if_pos (by omega)] at rest fits ⊢
      exact (rest.use (a := a + i) fits (by omega)).mono (by omega)
    · rw [if_neg (by omega)] at rest fits
      rw [if_pos (by omega)]
      have := fits.before
      exact (Affords.skip (u := u + i) (rest.use (a := a + i) fits (by omega)) (by omega)
        (by omega)).mono (by omega)
    · rw [if_neg (by omega)] at rest fits ⊢
      exact (rest.use (a := a + i) fits (by omega)).mono (by omega)

private theorem Between.blanks {a'} (h : Between t lent u a' b) (order : a ≤ a' ∧ a' ≤ t.slots)
    (blank : ∀ s, a ≤ s → s < a' → (t.slot s).kind = .blank) : Between t lent u a b := by
  refine Affords.extend h (fun x _ _ => ?_) (by omega)
  rw [top_at (s := (x - t.start) / 34) (by omega) (by omega), blank _ (by omega) (by omega)]
  rfl

/-- From the first shift of team `2x` on. -/
private theorem Plan.rounds (plan : Plan t lent) (k x) (hx : x + k = t.n) :
    Between t lent (x * (4 * t.m + 7)) (x * (4 * t.m + 7) + (2 * t.m + 3)) 18 := by
  have slots : t.slots = t.n * (4 * t.m + 7) + (2 * t.m + 4) := by rw [Table.slots]
  have blank (x p) (h : p = 0 ∨ p = 2 * t.m + 3) (s) (hs : s = x * (4 * t.m + 7) + p) :
      (t.slot s).kind = .blank := by
    rw [hs, t.slot_even (by omega)]
    exact if_pos (.inr h)
  induction k generalizing x with
  | zero =>
    obtain rfl : x = t.n := hx
    have ⟨_, _, _, _, _, _⟩ := t.lengths
    refine .blanks (a' := t.slots) ?_ (by omega) fun s _ _ => blank t.n _ (.inr rfl) s (by omega)
    exact (closing (2 * t.m + 4) slots.symm (by omega)).extend
      (fun x _ _ => t.color_plain (by omega) (by omega)) (by omega)
  | succ k ih =>
    have ⟨⟨_, even⟩, _, odd⟩ := plan x (by omega)
    have step : (x + 1) * (4 * t.m + 7) = _ := Nat.succ_mul ..
    have inside : (x + 1) * (4 * t.m + 7) ≤ t.n * _ := Nat.mul_le_mul_right _ (by omega)
    have second := ((ih (x + 1) (by omega)).team odd (by omega) (by omega)).blanks
      (a := (x + 1) * (4 * t.m + 7)) (by omega) fun s _ _ => blank (x + 1) 0 (.inl rfl) s (by omega)
    exact (second.team even (by omega) (by omega)).blanks (by omega)
      fun s _ _ => blank x _ (.inr rfl) s (by omega)

/-- **The play lemma.** If every crew has a store that fits it, the board can be cleared. -/
theorem _root_.BoxOff.Dealt.play_lemma (pos : 1 ≤ t.n) (plan : Plan t lent) :
    Solvable (twoRows t.width t.color) := by
  have ⟨_, _, _, _, _⟩ := t.lengths
  have start : Between t lent 0 0 18 := by
    have first := plan.rounds t.n 0 (by omega)
    rw [Nat.zero_mul] at first
    refine first.blanks (by simp only [Table.slots]; omega) fun s _ _ => ?_
    rw [show s = 0 * (4 * t.m + 7) + s by omega, t.slot_even (by omega)]
    simp [Table.evenSlot]
  rw [Between, Nat.mul_zero, Nat.add_zero] at start
  exact Wins.solvable pos (start _ (by omega) fun x low _ => t.color_plain low (by omega))

end BoxOff.Dealt.Play
