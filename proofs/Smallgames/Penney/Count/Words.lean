import Smallgames.Penney.Replies

/-! # Counting words of H and T -/

namespace Penney

open List

theorem words_succ (n : Nat) : words 2 (n + 1) = (words 2 n).map (H :: ·) ++ (words 2 n).map (T :: ·) := by
  simp [words, show finRange 2 = [H, T] from rfl]

theorem nodup_map {α β : Type} {f : α → β} {l : List α} (distinct : l.Nodup)
    (injective : ∀ a ∈ l, ∀ b ∈ l, f a = f b → a = b) : (l.map f).Nodup :=
  pairwise_map.2 (distinct.imp_of_mem fun a b differ same => differ (injective _ a _ b same))

theorem words_nodup (n : Nat) : (words 2 n).Nodup := by
  induction n with
  | zero => simp [words]
  | succ n ih =>
    rw [words_succ]
    exact nodup_append.2 ⟨nodup_map ih (by simp), nodup_map ih (by simp), by simp [show H ≠ T by decide]⟩

/-- The words of length `n` that have the property `S`. -/
abbrev wordsWith (n : Nat) (S : Word 2 → Prop) [DecidablePred S] : List (Word 2) := (words 2 n).filter (S ·)

abbrev howMany (n : Nat) (S : Word 2 → Prop) [DecidablePred S] : Nat := (wordsWith n S).length

variable {n m : Nat} {S R : Word 2 → Prop} [DecidablePred S] [DecidablePred R]

theorem mem_wordsWith {w : Word 2} : w ∈ wordsWith n S ↔ w.length = n ∧ S w := by simp [mem_words]

theorem howMany_congr (same : ∀ w, w.length = n → (S w ↔ R w)) : howMany n S = howMany n R :=
  congrArg length (filter_congr fun w member => by simp [same w (mem_words.1 member)])

theorem howMany_split (R : Word 2 → Prop) [DecidablePred R] :
    howMany n S = howMany n (fun w => S w ∧ ¬ R w) + howMany n (fun w => S w ∧ R w) := by
  unfold howMany wordsWith
  induction words 2 n <;> grind

theorem howMany_succ :
    howMany (n + 1) S = howMany n (fun w => S (H :: w)) + howMany n (fun w => S (T :: w)) := by
  simp [howMany, wordsWith, words_succ, filter_map, Function.comp_def]

/-- A symbol that is not looked at doubles the count. -/
theorem howMany_eraseIdx (inside : m ≤ n) : howMany (n + 1) (fun w => S (w.eraseIdx m)) = 2 * howMany n S := by
  induction m generalizing n S with
  | zero => rw [howMany_succ, Nat.two_mul]; rfl
  | succ m ih =>
    obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le' (show 1 ≤ n by omega)
    rw [howMany_succ, howMany_succ (S := S), Nat.mul_add, ← ih (by omega), ← ih (by omega)]
    rfl

theorem howMany_bijection (f : Word 2 → Word 2)
    (injective : ∀ v w, v.length = n ∧ S v → w.length = n ∧ S w → f v = f w → v = w)
    (image : ∀ u, (∃ w, (w.length = n ∧ S w) ∧ f w = u) ↔ u.length = m ∧ R u) : howMany n S = howMany m R := by
  rw [howMany, ← length_map f]
  refine ((perm_ext_iff_of_nodup ?_ ((words_nodup m).filter _)).2 fun u => ?_).length_eq
  · exact nodup_map ((words_nodup n).filter _) fun v hv w hw => injective v w (mem_wordsWith.1 hv) (mem_wordsWith.1 hw)
  · exact (mem_map.trans (by simp only [mem_wordsWith, image])).trans mem_wordsWith.symm

end Penney
