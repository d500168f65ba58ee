import type { ComponentChildren, InputHTMLAttributes, TargetedKeyboardEvent, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Warning } from './page';

export interface Choice<Value> {
  value: Value;
  label: string;
  note?: string;
  picture?: VNode;
}

interface Choosing<Value> {
  label: string;
  note?: string;
  choices: Choice<Value>[];
  value: Value;
  onChange(value: Value): void;
}

/** Radio buttons, drawn as pills or as tiles. */
export function Choices<Value>(props: Choosing<Value> & { look?: 'pills' | 'tiles' | 'pictures' }): VNode {
  const name = useId();
  return (
    <fieldset aria-describedby={props.note && `${name}-note`}>
      <legend>{props.label}</legend>
      <div class={`choices ${props.look ?? 'pills'}`}>
        {props.choices.map(({ value, label, note, picture }) => (
          <label class="choice">
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {picture}
            <span>
              <b>{label}</b> {note && <small>{note}</small>}
            </span>
          </label>
        ))}
      </div>
      {props.note && <small id={`${name}-note`}>{props.note}</small>}
    </fieldset>
  );
}

export function Select<Value>({ label, note, choices, value, onChange }: Choosing<Value>): VNode {
  const id = useId();
  const choose = (index: number): void => {
    const choice = choices[index];
    if (choice) onChange(choice.value);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        aria-describedby={note && `${id}-note`}
        value={choices.findIndex((choice) => choice.value === value)}
        onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
      >
        {choices.map((choice, index) => (
          <option value={index}>{choice.label}</option>
        ))}
      </select>
      {note && <small id={`${id}-note`}>{note}</small>}
    </div>
  );
}

type Input = Pick<
  InputHTMLAttributes,
  'required' | 'placeholder' | 'maxLength' | 'min' | 'max' | 'step' | 'autofocus'
>;

export function TextField(
  props: Input & {
    label: string;
    note?: string;
    type?: string;
    /** Why the value will not do. It keeps the form from being sent, and is shown once that has been tried. */
    fault?: string;
    value: string;
    onChange(value: string): void;
  },
): VNode {
  const { label, note, fault = '', onChange, ...input } = props;
  const id = useId();
  const element = useRef<HTMLInputElement>(null);
  const [tried, setTried] = useState(false);
  useLayoutEffect(() => element.current?.setCustomValidity(fault), [fault]);
  const onInvalid = (event: Event): void => {
    if (!fault) return;
    // The warning below takes the place of the browser's bubble, which would cover it and then vanish.
    event.preventDefault();
    setTried(true);
    const first = element.current?.form?.querySelector<HTMLElement>('input:invalid');
    first?.focus({ preventScroll: true });
    // It is centred, because at the edge the button that sticks to the bottom could cover it.
    first?.scrollIntoView({ block: 'center' });
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        id={id}
        ref={element}
        autocomplete="off"
        aria-invalid={tried && fault !== ''}
        onInvalid={onInvalid}
        aria-describedby={note ? `${id}-note` : undefined}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
      {note && <small id={`${id}-note`}>{note}</small>}
      <Warning text={tried ? fault : null} />
    </div>
  );
}

/** While the field is empty its value is NaN, and the browser won't submit its form. */
export function NumberField(props: {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}): VNode {
  return (
    <TextField
      {...props}
      type="number"
      required
      value={Number.isNaN(props.value) ? '' : String(props.value)}
      onChange={(text) => props.onChange(text === '' ? NaN : Number(text))}
    />
  );
}

export function Checkbox(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={props.checked} onChange={() => props.onChange(!props.checked)} />
      <span>{props.children}</span>
    </label>
  );
}

/** Shows the whole value, on several lines if need be, as a user may copy it by hand. */
export function CopyField({ label, value }: { label: string; value: string }): VNode {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [report, setReport] = useState({ value, text: '' });
  const copy = (): void => {
    input.current?.select();
    // The newer clipboard API is missing over plain HTTP.
    setReport({
      value,
      text: document.execCommand('copy') ? 'Copied.' : 'It is selected: copy it from there.',
    });
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="joined">
        <div class="copied" data-value={value}>
          <textarea id={id} ref={input} rows={1} readOnly value={value} />
        </div>
        <button type="button" class="button" onClick={copy}>
          Copy
        </button>
      </div>
      <small aria-live="polite">{report.value === value && report.text}</small>
    </div>
  );
}

/** In a `long` form, Enter in a field goes on to the next one, and only the button sends it. */
export function Form(props: {
  class?: string;
  long?: boolean;
  onSubmit(): void;
  children: ComponentChildren;
}): VNode {
  return (
    <form
      class={props.class ?? 'stack'}
      onKeyDown={props.long ? toNextField : undefined}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

function toNextField(event: TargetedKeyboardEvent<HTMLFormElement>): void {
  const { key, isComposing, target, currentTarget: form } = event;
  if (key !== 'Enter' || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const stops = form.querySelectorAll<HTMLElement>(
    'input:not([type="radio"], [type="checkbox"]), button:not([type])',
  );
  [...stops].find((stop) => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
}
