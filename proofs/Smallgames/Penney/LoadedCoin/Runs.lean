import Smallgames.Penney.Shifted

/-! # The loaded coin: a run concedes all but its opening

Any first choice wins if it is flipped at once (`winChance_le_of_opening`). Against the other side followed by its
stem, a run wins in no other way (`winChance_against_run`). -/

namespace Penney

open List

section anyDie

variable {q : Nat} {p : Fin q → Rat} {A B u v : Word q} {x : Fin q}

@[simp] theorem chance_replicate (n : Nat) : chance p (replicate n x) = p x ^ n := by
  induction n <;> simp [replicate_succ, Rat.pow_succ, Rat.mul_comm, *]

theorem worth_scale (die : IsDie p) (c : Rat) (h : chance p u = c * chance p v) : worth p v = c * worth p u := by
  have nonzero : c ≠ 0 := fun zero => Rat.ne_of_gt (chance_pos die u) (by rw [h, zero, Rat.zero_mul])
  have := Rat.mul_inv_cancel c nonzero
  simp only [worth, h, Rat.div_def, Rat.inv_mul_rev]
  generalize c⁻¹ = a, (chance p v)⁻¹ = b, (q : Rat)⁻¹ = d at *
  grind

theorem leading_of_prefix (starts : A <+: B) : leading p A B = leading p A A := by
  obtain ⟨rest, rfl⟩ := starts
  induction rest using concat_induction with
  | nil => rw [append_nil]
  | concat rest y ih =>
    rw [← append_assoc, leading_concat, ih, if_neg (not_suffix_of_longer (by simp)), Rat.add_zero]

theorem leading_of_foreign_start (foreign : x ∉ A) : leading p A (x :: B) = 0 := by
  induction A with
  | nil => exact leading_nil_left
  | cons a A ih => simp_all [leading_cons, Ne.symm, Rat.add_zero]

/-- No overlap with `B` reaches back over a symbol that `B` lacks. -/
theorem leading_after_foreign (foreign : x ∉ B) : leading p (u ++ x :: v) B = leading p v B := by
  induction u with
  | nil => rw [nil_append, leading_cons, if_neg fun h => foreign (h.mem (by simp)), Rat.add_zero]
  | cons a u ih => rw [cons_append, leading_cons, ih, if_neg fun h => foreign (h.mem (by simp)), Rat.add_zero]

theorem worth_le_leading (die : IsDie p) (ends : x :: u <:+ A) (starts : x :: u <+: B) :
    worth p (x :: u) ≤ leading p A B := by
  refine Rat.le_trans ?_ (leading_le_of_suffix die ends)
  have := leading_nonneg die u B
  rw [leading_cons, if_pos starts]; grind

theorem winChance_le_of_opening (die : IsDie p) (reply : IsReply A B) : winChance p A B ≤ 1 - chance p A := by
  suffices ∀ rest past n, past ++ rest = A → winsWithin p A B n past ≤ 1 - chance p rest from
    (reply.wins die).le fun n => this A [] n rfl
  intro rest
  induction rest with
  | nil => intro past n h; rw [winsWithin_of_lost (by simp [← h]), chance_nil, Rat.sub_self]; decide
  | cons a rest ih =>
    intro past n h
    have short : past.length < A.length := by simp [← h]
    have each (x : Fin q) : winsWithin p A B n (past ++ [x]) ≤ 1 - if x = a then chance p rest else 0 := by
      split
      · exact ih _ n (by simp [*])
      · have := winsWithin_bounds die A B n (past ++ [x]); grind
    refine Rat.le_trans (winsWithin_mono die A B n 1 past) ?_
    rw [Nat.add_comm, winsWithin_succ (not_suffix_of_longer short) (not_suffix_of_longer (reply.1 ▸ short))]
    simpa only [mean_sub, mean_const die, mean_single, chance_cons] using mean_le_mean die each

end anyDie

variable {p : Fin 2 → Rat} {x y : Fin 2}

theorem IsDie.sides (die : IsDie p) (other : x ≠ y) : p x + p y = 1 := sum_coin p other ▸ die.2

/-- The leading number of a run with itself is a geometric series. -/
theorem leading_run (die : IsDie p) (other : x ≠ y) (n : Nat) :
    p x * leading p (replicate n y) (replicate n y) = worth p (replicate n y) - worth p [] := by
  have average := mean_leading_cons die (replicate n y) (replicate n y)
  rw [mean, sum_coin _ other, leading_of_foreign_start (by simp [other]), if_pos prefix_rfl, ← replicate_succ,
    leading_of_prefix (by simp [replicate_succ'])] at average
  have := die.sides other
  grind

theorem isReply_run (other : x ≠ y) (n : Nat) : IsReply (replicate (n + 1) y) (x :: replicate n y) :=
  replicate_succ' ▸ isReply_shifted (.inl other)

theorem winChance_against_run (die : IsDie p) (other : x ≠ y) (n : Nat) :
    winChance p (replicate (n + 1) y) (x :: replicate n y) = 1 - p y ^ (n + 1) := by
  have reply := isReply_run other n
  have hN : p x * N p (replicate (n + 1) y) (x :: replicate n y) = worth p (replicate (n + 1) y) - worth p [] := by
    rw [N, leading_of_foreign_start (x := x) (by simp [other]), ← leading_run die other]; grind
  have hD : p x * D p (replicate (n + 1) y) (x :: replicate n y) = worth p [] := by
    rw [D, leading_shifted_shifted, leading_of_foreign_start (by simp [other]), replicate_succ',
      leading_shifted_first (isReply_shifted (.inl other))]
    have := leading_run die other n
    have := worth_cons die x (replicate n y)
    grind
  have opening := worth_scale (u := replicate (n + 1) y) (v := []) die (p y ^ (n + 1)) (by simp)
  have pos := N_add_D_pos die reply.apart.1 reply.apart.2
  rw [winChance, ← Rat.mul_div_cancel (a := 1 - p y ^ (n + 1)) (Rat.ne_of_gt pos)]
  congr 1
  have := Rat.ne_of_gt (die.1 x)
  generalize p y ^ (n + 1) = power at *
  grind

theorem run_concedes (die : IsDie p) (other : x ≠ y) (n : Nat) :
    Concedes p (replicate (n + 1) y) (1 - p y ^ (n + 1)) :=
  (concedes_iff die).2 ⟨⟨_, isReply_run other n, winChance_against_run die other n ▸ Rat.le_refl⟩,
    fun _ reply => by simpa using winChance_le_of_opening die reply⟩

end Penney
