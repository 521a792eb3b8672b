// Labelled controls, each with a place for its message.

import type { JSX } from "preact";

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
      {fault}
    </p>
  );
}

interface TextProps extends Props {
  placeholder?: string;
  onFocus?(): void;
}

export function TextField({
  name,
  label,
  value,
  fault,
  placeholder,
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
}

export function SelectField({ name, label, value, fault, options, onEdit }: SelectProps): JSX.Element {
  return (
    <div class={`field ${name}`}>
      <label for={name}>{label}</label>
      <select
        id={name}
        name={name}
        value={fault === undefined ? value : "unreadable"}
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
  onEdit(isOn: boolean): void;
}

export function Switch({ name, label, isOn, onEdit }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        name={name}
        checked={isOn}
        onChange={(event) => onEdit(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
