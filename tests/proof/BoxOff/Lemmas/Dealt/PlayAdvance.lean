import BoxOff.Lemmas.Dealt.PlayMoves

/-! Advancing: the tip fetches the bottom blues between two shifts, and we count the top reds that
this needs. Like `Wins`, each lemma leads from a later position back to an earlier one. -/
namespace BoxOff.Dealt.Play

/-- The bottom reds that may be taken from above: the loans of the slots `lent`, the last red of any
slot, and the last of the board. -/
def Spare (t : Table) (lent : Nat → Prop) (x : Nat) : Prop :=
  x + 1 = t.width ∨ ∃ s < t.slots, x = t.start + 34 * s + 33 ∨ x = t.start + 34 * s + 5 ∧ lent s

/-- The top row is red from column `p` to just before column `e`. -/
def Reds (t : Table) (p e : Nat) : Prop := ∀ x, p ≤ x → x < e → t.color x 0 = 0

/-- The player wins if the tip is red, the bottom stock begins in column `q`, and the top stock
begins with `b` reds or more, which end just before column `e`. -/
def Affords (t : Table) (lent : Nat → Prop) (e q b : Nat) : Prop :=
  ∀ p, p + b ≤ e → Reds t p e → Wins t (Spare t lent) 0 p q

attribute [local irreducible] Table.Z Table.h Table.start Table.width Table.slots

variable {t : Table} {lent : Nat → Prop} {e p q b s u x : Nat}

/-! ## Cells of a slot, by their column on the board -/

theorem top_at (hs : s < t.slots) (h : t.start + 34 * s ≤ x ∧ x < t.start + 34 * s + 34) :
    t.color x 0 = (t.slot s).kind.top (x - (t.start + 34 * s)) := by
  rw [← t.color_top hs (by omega), Nat.add_sub_cancel' h.1]

theorem bottom_at (hs : s < t.slots) (h : t.start + 34 * s ≤ x ∧ x < t.start + 34 * s + 34) :
    t.color x 1 = bottom (t.slot s).size (x - (t.start + 34 * s)) := by
  rw [← t.color_bottom hs (by omega), Nat.add_sub_cancel' h.1]

theorem size_le (t : Table) (s) : (t.slot s).size ≤ 7 := by have := t.size_cases s; omega

theorem store_red (hs : s < t.slots)
    (h : t.start + 34 * s + 5 ≤ x ∧ x < t.start + 34 * s + 5 + (t.slot s).size) :
    t.color x 1 = 0 := by
  have := size_le t s
  rw [bottom_at hs (by omega), bottom, if_pos (by omega)]

/-- A slot, or the end, comes just after a bottom red. -/
theorem red_before (hs : s ≤ t.slots) : t.color (t.start + 34 * s - 1) 1 = 0 := by
  have ⟨_, _, _, _, _⟩ := t.lengths
  cases s with
  | zero => rw [t.color_plain (by omega) (by omega), if_neg (by omega)]; omega
  | succ s => rw [bottom_at hs (by omega), bottom, if_pos (by omega)]

theorem not_spare (s) (h : t.start + 34 * s + 5 < x ∧ x < t.start + 34 * s + 33) :
    ¬ Spare t lent x := by
  have := t.lengths.2.2.2.2.1
  rintro (_ | ⟨_, _, _ | ⟨_, _⟩⟩) <;> omega

/-! ## Advancing over any stones -/

theorem Reds.later (h : Reds t p e) (k) : Reds t (p + k) e := fun x _ => h x (by omega)

/-- The run of top reds may reach further. -/
theorem Affords.extend {e' b'} (h : Affords t lent e' q b') (reds : Reds t e e')
    (enough : e + b' ≤ e' + b) : Affords t lent e q b := fun p _ before =>
  h p (by omega) fun x low high => if inside : x < e then before x low inside
    else reds x (by omega) high

theorem Affords.mono {b'} (h : Affords t lent e q b') (more : b' ≤ b) : Affords t lent e q b :=
  fun p _ => h p (by omega)

/-- Top reds that are not needed pair off. -/
theorem Affords.pair (he : e ≤ t.width)
    (h : ∀ p, p + b ≤ e → e ≤ p + b + 1 → Reds t p e → Wins t (Spare t lent) 0 p q) :
    Affords t lent e q b := by
  intro p
  induction left : e - p using Nat.strongRecOn generalizing p with | _ n ih
  intro enough reds
  by_cases near : e ≤ p + b + 1
  · exact h p enough near reds
  · exact .pairTop (by omega) (reds _ (by omega) (by omega)) (reds _ (by omega) (by omega))
      (ih _ (by omega) (p + 2) rfl (by omega) (reds.later 2))

/-- Each blue needs at most one top red. -/
private theorem Affords.blues (k) (h : Affords t lent e (q + k) b)
    (room : q + k + b + 1 ≤ e ∧ e ≤ t.width) (far : q + 2 * k + b ≤ e)
    (blue : ∀ x, q ≤ x → x < q + k → t.color x 1 = 1) : Affords t lent e q (b + k) := by
  induction k generalizing q with
  | zero => exact h
  | succ k ih =>
    have next := ih (q := q + 1) (by rwa [Nat.add_assoc, Nat.add_comm 1]) (by omega) (by omega)
      fun x _ _ => blue x (by omega) (by omega)
    exact .pair room.2 fun p _ _ reds => .fetchTop (by omega) (reds p (by omega) (by omega)) <|
      .fetchBottom (by omega) (by omega) (blue q (by omega) (by omega))
        (next _ (by omega) (reds.later 1)) nofun

/-- A run of reds before the blues needs no more, since it pairs off or leaves one. -/
theorem Affords.stretch {q'} (h : Affords t lent e q' b) (r k) (next : q' = q + r + k ∧ 1 ≤ k)
    (room : q' + k + b + 1 ≤ e ∧ e ≤ t.width) (red : ∀ x, q ≤ x → x < q + r → t.color x 1 = 0)
    (there : ∀ x, q < x → x < q + r → ¬ Spare t lent x)
    (blue : ∀ x, q + r ≤ x → x < q' → t.color x 1 = 1) : Affords t lent e q (b + k) := by
  have blues (x k) (_ : q + r ≤ x) (hx : x + k = q') (_ : x + 2 * k + b ≤ e) :
      Affords t lent e x (b + k) :=
    .blues k (hx ▸ h) (by omega) ‹_› fun y _ _ => blue y (by omega) (by omega)
  suffices ∀ i x, x + i = q + r → q ≤ x → Affords t lent e x (b + k) from this r q rfl (by omega)
  intro i
  induction i using Nat.strongRecOn with | _ i ih
  intro x hx low
  by_cases none : i = 0
  · exact blues x k (by omega) (by omega) (by omega)
  refine .pair room.2 fun p enough _ reds => ?_
  have without := ih (i - 1) (by omega) (x + 1) (by omega) (by omega) p enough reds
  by_cases one : i = 1
  · exact .fetchBottom (by omega) (by omega) (red x low (by omega))
      (.fetchBottom (by omega) (by omega) (blue _ (by omega) (by omega))
        (blues _ (k - 1) (by omega) (by omega) (by omega) p (by omega) reds) nofun)
      fun _ _ => without
  · exact .pairBottom (by omega) (red x low (by omega)) (red _ (by omega) (by omega))
      (there _ (by omega) (by omega))
      (ih (i - 2) (by omega) _ (by omega) (by omega) p enough reds) fun _ => without

/-- Red and blue in turn need no top red. -/
theorem Affords.checkered {q'} (h : Affords t lent e q' b) (k) (next : q' = q + 2 * k)
    (room : q' + b + 1 ≤ e ∧ e ≤ t.width)
    (cells : ∀ x, q ≤ x → x < q' → t.color x 1 = (x - q) % 2 ∧ ¬ Spare t lent x) :
    Affords t lent e q b := by
  induction k generalizing q with
  | zero => exact (show q' = q from next) ▸ h
  | succ k ih =>
    have ⟨red, there⟩ := cells q (by omega) (by omega)
    have ⟨blue, _⟩ := cells (q + 1) (by omega) (by omega)
    have rest := ih (q := q + 2) (by omega) fun x _ high =>
      (cells x (by omega) high).imp_left (by omega)
    exact .pair room.2 fun p enough _ reds => .fetchBottom (by omega) (by omega) (by omega)
      (.fetchBottom (by omega) (by omega) (by omega) (rest p enough reds) nofun)
      fun _ spare => (there spare).elim

/-! ## Advancing over a slot -/

/-- From the red before a slot to its store: five top reds. -/
theorem Affords.enter (h : Affords t lent e (t.start + 34 * u + 5) b) (hu : u < t.slots)
    (room : t.start + 34 * u + 11 + b ≤ e ∧ e ≤ t.width) :
    Affords t lent e (t.start + 34 * u - 1) (b + 5) := by
  have ⟨_, _, _, _, _⟩ := t.lengths
  refine h.stretch 1 5 (by omega) (by omega) (fun x _ _ => ?_) (by omega) fun x _ _ => ?_
  · rw [show x = t.start + 34 * u - 1 by omega, red_before (by omega)]
  · rw [bottom_at hu (by omega), bottom, if_neg (by omega)]

/-- From anywhere in a store to the slot's last red: one top red for each blue before column 17. -/
theorem Affords.leave (h : Affords t lent e (t.start + 34 * (u + 1) - 1) b) (hu : u < t.slots)
    (room : t.start + 34 * (u + 1) + b ≤ e ∧ e ≤ t.width)
    (store : t.start + 34 * u + 5 ≤ q ∧ q ≤ t.start + 34 * u + 5 + (t.slot u).size) :
    Affords t lent e q (b + (12 - (t.slot u).size)) := by
  have := size_le t u
  have tail : Affords t lent e (t.start + 34 * u + 17) b :=
    h.checkered 8 (by omega) (by omega) fun x _ _ =>
      ⟨by rw [bottom_at hu (by omega), bottom]; split <;> omega, not_spare u (by omega)⟩
  exact tail.stretch (t.start + 34 * u + 5 + (t.slot u).size - q) _ (by omega) (by omega)
    (fun x _ _ => store_red hu (by omega)) (fun x _ _ => not_spare u (by omega))
    fun x _ _ => by rw [bottom_at hu (by omega), bottom, if_neg (by omega)]

/-- A whole slot. -/
theorem Affords.skip (h : Affords t lent e (t.start + 34 * (u + 1) - 1) b) (hu : u < t.slots)
    (room : t.start + 34 * (u + 1) + b ≤ e ∧ e ≤ t.width) :
    Affords t lent e (t.start + 34 * u - 1) (b + (17 - (t.slot u).size)) :=
  have := size_le t u
  ((h.leave hu room (by omega)).enter hu (by omega)).mono (by omega)

/-- The closing: after the last crew, each slot needs at most 17 top reds, and the end needs one. -/
theorem closing (k) (hu : u + k = t.slots) (few : k ≤ 2 * t.m + 4) :
    Affords t lent t.width (t.start + 34 * u - 1) (17 * k + 1) := by
  have ⟨_, _, _, _, _, _⟩ := t.lengths
  induction k generalizing u with
  | succ k ih =>
    exact ((ih (u := u + 1) (by omega) (by omega)).skip (by omega) (by omega)).mono (by omega)
  | zero =>
    have plain (x) (h : t.start + 34 * u ≤ x) : t.color x 1 = (x + 1) % 2 :=
      t.color_plain (by omega) (by omega)
    have red : t.color (t.width - 1) 1 = 0 := by rw [plain _ (by omega)]; omega
    have done {c} : Wins t (Spare t lent) c t.width (t.width - 1 + 1) := by
      rw [Nat.sub_add_cancel (by omega)]
      exact .done
    have alone : Wins t (Spare t lent) 0 t.width (t.width - 1) :=
      .fetchBottom (by omega) (by omega) red done fun _ _ => done
    have last : Affords t lent t.width (t.width - 1) 0 := .pair (by omega) fun p _ _ reds => by
      obtain rfl | rfl : p = t.width ∨ p = t.width - 1 := by omega
      · exact alone
      · exact .takeBelow (by omega) (by omega) (reds _ (by omega) (by omega)) red (.inl (by omega))
          (by rwa [Nat.sub_add_cancel (by omega)])
    have rest : Affords t lent t.width (t.start + 34 * u + 1) 0 :=
      last.checkered (17 * t.m + 50) (by omega) (by omega) fun x _ _ =>
        ⟨by rw [plain x (by omega)]; omega, by rintro (_ | ⟨_, _, _ | ⟨_, _⟩⟩) <;> omega⟩
    refine rest.stretch 1 1 (by omega) (by omega) (fun x _ _ => ?_) (by omega) fun x _ _ => ?_
    · rw [show x = t.start + 34 * u - 1 by omega, red_before (by omega)]
    · rw [plain x (by omega)]; omega

end BoxOff.Dealt.Play
