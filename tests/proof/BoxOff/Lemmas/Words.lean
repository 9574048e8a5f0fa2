import BoxOff.Lemmas.Order

/-! The words lemma: in an order that spells the requests' words, each request is served by one
whole piece. -/
namespace BoxOff
open List

variable {α β : Type} {weight : α → Int}

theorem isWord_map {g : β → α} {w : List β} :
    IsWord weight (w.map g) ↔ IsWord (weight ∘ g) w := by
  simp [IsWord, ← map_take]

/-- A prefix of a word weighs more than 0, unless it is nothing or everything. -/
theorem prefix_weight {u v : List α} (h : IsWord weight (u ++ v)) :
    0 < (u.map weight).sum ∨ (u.map weight).sum = 0 ∧ (u = [] ∨ v = []) := by
  by_cases hu : u = []
  · simp [hu]
  by_cases hv : v = []
  · exact .inr ⟨by simpa [hv] using h.2.1, .inr hv⟩
  have := h.2.2 u.length (by simpa using length_pos_iff.2 hv) (length_pos_iff.2 hu)
  exact .inl (by simpa using this)

private theorem sum_perm {u v : List Int} (h : u ~ v) : u.sum = v.sum :=
  h.foldr_eq' (by intros; omega) 0

/-- If what an order has taken so far weighs 0, no piece is partly taken. -/
private theorem whole_or_untouched {parts : List (List α)} {done later : List α}
    (words : ∀ p ∈ parts, IsWord weight p) (within : ∀ p ∈ parts, p <+ done ++ later) :
    ∃ taken left : List α, parts.flatten ~ taken ++ left ∧ taken ⊆ done ∧ left ⊆ later ∧
      (0 < (taken.map weight).sum ∨ (taken.map weight).sum = 0 ∧
        ∃ whole untouched, parts ~ whole ++ untouched ∧ whole.flatten = taken ∧
          untouched.flatten = left ∧ (∀ p ∈ whole, p <+ done) ∧ ∀ p ∈ untouched, p <+ later) := by
  induction parts with
  | nil => exact ⟨[], [], .rfl, by simp, by simp, .inr ⟨rfl, [], [], by simp⟩⟩
  | cons p parts ih =>
    have ⟨taken, left, all, early, late, ih⟩ :=
      ih (fun p h => words p (.tail _ h)) (fun p h => within p (.tail _ h))
    obtain ⟨u, v, rfl, hu, hv⟩ := sublist_append_iff.1 (within p mem_cons_self)
    refine ⟨u ++ taken, v ++ left, ?_, append_subset.2 ⟨hu.subset, early⟩,
      append_subset.2 ⟨hv.subset, late⟩, ?_⟩
    · simpa using ((all.append_left v).trans (perm_append_comm_assoc ..)).append_left u
    rw [map_append, sum_append]
    rcases prefix_weight (words _ mem_cons_self) with _ | ⟨_, ends⟩
    · exact .inl (by omega)
    rcases ih with _ | ⟨_, whole, untouched, split, rfl, rfl, hw, hn⟩
    · exact .inl (by omega)
    refine .inr ⟨by omega, ?_⟩
    rcases ends with rfl | rfl
    · exact ⟨whole, v :: untouched, (split.cons v).trans perm_middle.symm, rfl, rfl, hw,
        forall_mem_cons.2 ⟨hv, hn⟩⟩
    · exact ⟨u :: whole, untouched, by simpa using split, rfl, rfl,
        forall_mem_cons.2 ⟨hu, hw⟩, hn⟩

/-- `served` is the order, cut where each request ends. -/
theorem words_lemma [DecidableEq α] {parts served : List (List α)}
    (words : ∀ p ∈ parts, IsWord weight p) (asked : ∀ r ∈ served, IsWord weight r)
    (all : served.flatten ~ parts.flatten) (distinct : served.flatten.Nodup)
    (within : ∀ p ∈ parts, p <+ served.flatten) (scarce : parts.length ≤ served.length) :
    served ~ parts := by
  induction served generalizing parts with
  | nil => simp_all
  | cons r served ih =>
    have ⟨taken, left, stones, early, late, cases⟩ := whole_or_untouched words within
    have ⟨_, distinct, apart⟩ := nodup_append.1 distinct
    have both : r ++ served.flatten ~ taken ++ left := all.trans stones
    have first : r ~ taken := by
      have outside : ∀ a ∈ served.flatten, ¬ decide (a ∈ r) :=
        fun a h inside => apart a (of_decide_eq_true inside) a h rfl
      have := both.filter (· ∈ r)
      rwa [filter_append, filter_append, filter_eq_self.2 (by simp),
        (filter_eq_nil_iff (l := served.flatten)).2 outside,
        (filter_eq_self (l := taken)).2 fun a h => decide_eq_true (early h),
        (filter_eq_nil_iff (l := left)).2 fun a h => outside a (late h),
        append_nil, append_nil] at this
    have ⟨nonempty, zero, _⟩ := asked r mem_cons_self
    rw [sum_perm (first.map weight)] at zero
    obtain ⟨_, whole, untouched, split, rfl, rfl, hw, hn⟩ := cases.resolve_left (by omega)
    rcases whole with _ | ⟨p, more⟩
    · exact (nonempty first.eq_nil).elim
    have size := split.length_eq
    simp only [length_append, length_cons] at size scarce
    have rest := ih (parts := untouched)
      (fun p h => words p (split.symm.subset (mem_append_right _ h))) (fun r h => asked r (.tail _ h))
      ((perm_append_left_iff _).1 ((first.symm.append_right _).trans both)) distinct hn (by omega)
    -- The other requests need all the other pieces, so this one gets just one.
    obtain rfl : more = [] := by have := rest.length_eq; exact length_eq_zero_iff.1 (by omega)
    obtain rfl : p = r := (hw p mem_cons_self).eq_of_length (by simpa using first.length_eq.symm)
    exact (rest.cons p).trans split.symm

end BoxOff
