import BoxOff.Lemmas.Dealt.Pin

/-! Each variable makes a choice, and a clause's debt travels until it meets a true literal. -/
namespace BoxOff.Dealt.Draws
variable {t : Table} (d : Draws t) {r x i j : Nat}

/-- The store of a slot has size 6, or the crew above it borrows. -/
def Poor (q : Nat) : Prop := (t.slot q).size = 6 ∨ d.Borrows q

open Classical in
/-- Variable `x` is true unless the first crew of team `2x` borrows. -/
noncomputable def value (x : Nat) : Bool := ¬ d.Borrows (round t (2 * x + 1))

/-- Round `r` skips its head: each crew `i` uses place `i + 1`. -/
def SkipsHead (r : Nat) : Prop := ∀ i ≤ pin t r, d.store (crew t r i) = round t r + (i + 1)

/-- Round `r` skips its foot: each crew `i` but the pin uses place `i`. -/
def SkipsFoot (r : Nat) : Prop := ∀ i < pin t r, d.store (crew t r i) = round t r + i

private theorem skips_head (hr : r < 2 * t.n) (h : d.store (crew t r 0) ≠ round t r) :
    d.SkipsHead r := fun i hi => by
  have := (d.pin_lemma hr).2 0 (Nat.zero_le _)
  have := (d.pin_lemma hr).2 i hi
  have := d.spread hr (Nat.zero_le _) hi
  omega

private theorem skips_foot (hr : r < 2 * t.n) (last : j + 1 = pin t r)
    (h : d.store (crew t r j) ≠ round t r + (j + 1)) : d.SkipsFoot r := fun i hi => by
  have := (d.pin_lemma hr).2 j (by omega)
  have := (d.pin_lemma hr).2 i (by omega)
  have := d.spread (i := i) (j := j) hr (by omega) (by omega)
  omega

private theorem pin_even : pin t (2 * x) = 2 * t.m + 2 := by rw [pin]; omega

private theorem pin_odd : pin t (2 * x + 1) = 2 * t.m + 1 := by rw [pin]; omega

/-- A crew of team `2x` is double, and so passes a debt on, unless it is the pin or its clause has
its literal. -/
private theorem passes (hx : x < t.n) (hi : i ≤ 2 * t.m + 1)
    (double : ¬ (1 ≤ i ∧ i ≤ 2 * t.m ∧ t.has ((i + 1) / 2) x (i % 2 = 1)))
    (poor : d.Poor (d.store (crew t (2 * x) i))) : d.Borrows (round t (2 * x + 1) + i) := by
  have hi' : i ≤ pin t (2 * x) := by rw [pin_even]; omega
  refine crew_even t ▸ d.double (crew_inside t (by omega) hi') (d.store_left (by omega) hi') ?_ poor
  rw [crew_even, place_odd t (by omega)]
  exact (if_neg (by omega)).trans (if_neg double)

/-- No crew uses a head or a foot that is borrowed from. -/
private theorem unused {p} (hr : r < 2 * t.n) (hi : i ≤ pin t r) (hp : p = 0 ∨ p = pin t r)
    (borrows : d.Borrows (round t r + p)) : d.store (crew t r i) ≠ round t r + p := fun e =>
  d.drained (crew_inside t hr hi) (d.store_left hr hi) (crew_kind t hi).1
    (e ▸ head_foot t hr hp) (e ▸ borrows)

/-- **The choice lemma.** If `x` is true, round `2x` skips its head and round `2x + 1` its foot. If
`x` is false, round `2x` skips its foot and round `2x + 1` its head. -/
theorem choice_lemma (hx : x < t.n) :
    (d.value x = true → d.SkipsHead (2 * x) ∧ d.SkipsFoot (2 * x + 1)) ∧
    (d.value x = false → d.SkipsFoot (2 * x) ∧ d.SkipsHead (2 * x + 1)) := by
  have even : 2 * x < 2 * t.n := by omega
  have odd : 2 * x + 1 < 2 * t.n := by omega
  have := pin_even (t := t) (x := x)
  have := pin_odd (t := t) (x := x)
  -- The two rounds do not both use their feet.
  have feet (e : d.store (crew t (2 * x) (2 * t.m + 1)) = round t (2 * x) + (2 * t.m + 1 + 1)) :
      d.store (crew t (2 * x + 1) (2 * t.m)) ≠ round t (2 * x + 1) + (2 * t.m + 1) :=
    d.unused odd (by omega) (by omega) <| d.passes hx (Nat.le_refl _) (by omega)
      (.inl (e ▸ head_foot t even (by omega)))
  refine ⟨fun h => ?_, fun h => ?_⟩
  · have thrifty : ¬ d.Borrows (round t (2 * x + 1)) := by simpa [value] using h
    have head := d.skips_head even fun e => thrifty <|
      d.passes (i := 0) hx (by omega) (by omega) (.inl (e ▸ head_foot t even (.inl rfl)))
    exact ⟨head, d.skips_foot odd (by omega) (feet (head _ (by omega)))⟩
  · have head := d.skips_head odd <|
      d.unused (p := 0) odd (by omega) (.inl rfl) (by simpa [value] using h)
    exact ⟨d.skips_foot even (by omega) fun e => feet e (head _ (by omega)), head⟩

/-- **The debt lemma.** If place `2j` of round `2x` is poor and the value of `x` does not satisfy
clause `j`, then `x` is not the last variable, and place `2j` of round `2x + 2` is poor. -/
theorem debt_lemma (hx : x < t.n) (low : 1 ≤ j) (high : j ≤ t.m)
    (poor : d.Poor (round t (2 * x) + 2 * j)) (unmet : t.has j x (d.value x) = false) :
    x + 1 < t.n ∧ d.Poor (round t (2 * (x + 1)) + 2 * j) := by
  have := pin_even (t := t) (x := x)
  have := pin_odd (t := t) (x := x)
  have ⟨i, hi⟩ : ∃ i, 2 * j = i + 1 := ⟨2 * j - 1, by omega⟩
  have poor' : d.Poor (d.store (crew t (2 * x + 1) i)) := by
    cases h : d.value x <;> rw [h] at unmet
    · have ⟨foot, head⟩ := (d.choice_lemma hx).2 h
      rw [head i (by omega), ← hi]
      refine .inr (d.passes hx (by omega) ?_ (by rwa [foot _ (by omega)]))
      simp [show (2 * j + 1) / 2 = j by omega, unmet]
    · have ⟨head, foot⟩ := (d.choice_lemma hx).1 h
      rw [foot i (by omega)]
      refine .inr (d.passes hx (by omega) ?_ (by rwa [head _ (by omega), ← hi]))
      simp [show (i + 1) / 2 = j by omega, show i % 2 = 1 by omega, unmet]
  have inside := crew_inside t (r := 2 * x + 1) (i := i) (by omega) (by omega)
  have left := d.store_left (r := 2 * x + 1) (i := i) (by omega) (by omega)
  have kind : (t.slot (crew t (2 * x + 1) i)).kind =
      if i + 1 = 2 * t.m + 2 ∨ x + 1 = t.n then .heavy else .double := by
    rw [crew_odd, place_even t (by omega)]
    exact (if_neg (by omega)).trans (if_neg (by omega))
  split at kind
  · exact absurd poor' (d.heavy inside left kind)
  · exact ⟨by omega, .inr (by rw [hi, ← crew_odd]; exact d.double inside left kind poor')⟩

/-- Each clause's debt starts in round 0, and cannot pass the last variable. -/
theorem satisfies (pos : 1 ≤ t.n) : t.Satisfies d.value := by
  intro j low high
  false_or_by_contra
  rename_i unmet
  have debt (x) : x < t.n ∧ d.Poor (round t (2 * x) + 2 * j) := by
    induction x with
    | zero =>
      refine ⟨pos, .inl ?_⟩
      rw [place_even t (by omega)]
      exact (if_neg (by omega)).trans (if_pos (by omega))
    | succ x ih =>
      exact d.debt_lemma ih.1 low high ih.2 (Bool.eq_false_iff.2 fun h => unmet ⟨x, ih.1, h⟩)
  exact Nat.lt_irrefl _ (debt t.n).1

end BoxOff.Dealt.Draws
