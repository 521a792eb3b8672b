// Labelled controls, each with a place for its message.

import type { JSX } from "preact";
import type { Form, Reading } from "../engine/library";
import type { Edit } from "../history";
import { asSentence } from "./messages";

export interface FormProps {
  form: Form;
  reading: Reading;
  edit: Edit;
}

interface Props {
  name: string;
  label: string;
  value: string;
  fault?: string;
  onEdit(value: string): void;
}

export function Message({ name, fault }: { name: string; fault: string | undefined }): JSX.Element {
  return (
    <p id={`${name}-fault`} class="fault" aria-live="polite">
      {fault && asSentence(fault)}
    </p>
  );
}

interface TextProps extends Props {
  placeholder?: string;
  /** Whether the keypad types here. */
  isActive?: boolean;
  onFocus?(): void;
}

export function TextField({
  name,
  label,
  value,
  fault,
  placeholder,
  isActive,
  onEdit,
  onFocus,
}: TextProps): JSX.Element {
  return (
    <div class={`field ${name}`}>
      <label for={name}>{label}</label>
      <input
        id={name}
        name={name}
        value={value}
        placeholder={placeholder}
        class={isActive ? "active" : undefined}
        aria-invalid={fault !== undefined}
        aria-describedby={`${name}-fault`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onEdit(event.currentTarget.value)}
        onFocus={onFocus}
      />
      <Message name={name} fault={fault} />
    </div>
  );
}

interface SelectProps extends Props {
  options: [value: string, name: string][];
  isDisabled?: boolean;
}

export function SelectField({
  name,
  label,
  value,
  fault,
  options,
  isDisabled,
  onEdit,
}: SelectProps): JSX.Element {
  return (
    <div class={`field ${name}`}>
      <label for={name}>{label}</label>
      <select
        id={name}
        name={name}
        value={value}
        disabled={isDisabled}
        aria-invalid={fault !== undefined}
        aria-describedby={`${name}-fault`}
        onChange={(event) => onEdit(event.currentTarget.value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      <Message name={name} fault={fault} />
    </div>
  );
}

interface SwitchProps {
  name: string;
  label: string;
  isOn: boolean;
  isDisabled?: boolean;
  onFlip(): void;
}

export function Switch({ name, label, isOn, isDisabled, onFlip }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        name={name}
        checked={isOn}
        disabled={isDisabled}
        aria-describedby={`${name}-fault ${name}-note`}
        onChange={onFlip}
      />
      {label}
    </label>
  );
}

/** Stands where a result would, since the field at fault may be out of sight. */
export function Refused({ reading, unused }: { reading: Reading; unused: string[] }): JSX.Element | null {
  const fault = reading.faults.find(({ field }) => !unused.includes(field));
  if (!fault) return null;
  return (
    <div>
      <p class="prompt">Correct what is marked.</p>
      <p class="fault">{asSentence(fault.message)}</p>
    </div>
  );
}
