const form = document.querySelector('form');
const { mark, comment } = form.elements;
const criteria = [...form.querySelectorAll('[data-points]')];
let isSaving = false;

function addUp() {
  const total = criteria.reduce((sum, box) => sum + (box.checked ? Number(box.dataset.points) : 0), 0);
  mark.value = Math.min(Math.max(0, Math.round(total * 1e6) / 1e6), Number(mark.dataset.max));
}

function giveAll(isEarned) {
  for (const box of criteria) box.checked = isEarned && Number(box.dataset.points) > 0;
  mark.value = isEarned ? mark.dataset.max : 0;
}

const follow = (relation) => document.querySelector(`a[rel=${relation}]`)?.click();
const ACTIONS = {
  ...Object.fromEntries(criteria.slice(0, 9).map((box, index) => [index + 1, () => box.click()])),
  a: () => giveAll(true),
  0: () => giveAll(false),
  m: () => {
    mark.focus();
    mark.select();
  },
  c: () => comment.focus(),
  j: () => follow('next'),
  k: () => follow('prev'),
};

document.addEventListener('keydown', (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.isComposing) return;
  const hasOwnEnter = target.matches('a, button, textarea');
  let action;
  if (key === 'Enter' && (ctrlKey || metaKey || !hasOwnEnter)) action = () => event.repeat || form.requestSubmit();
  else if (key === 'Escape') action = () => target.blur();
  else if (target !== mark && target !== comment && !ctrlKey && !metaKey && !altKey) action = ACTIONS[key];
  if (!action) return;
  event.preventDefault();
  action();
});

for (const box of criteria) box.addEventListener('change', addUp);
form.addEventListener('submit', (event) => {
  if (isSaving) event.preventDefault();
  isSaving = true;
});
addEventListener('pageshow', () => {
  isSaving = false;
});
addEventListener('beforeunload', (event) => {
  const { shownMark, shownComment } = form.elements;
  if (!isSaving && (mark.value !== shownMark.value || comment.value !== shownComment.value)) event.preventDefault();
});

// With no rubric to tick, a digit can only be meant as the mark.
if (criteria.length === 0) ACTIONS.m();
