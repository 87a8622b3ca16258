// The text editor.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, drawSelection, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

interface Actions {
  run: () => void;
  handIn: () => void;
  changed: (source: string) => void;
}

interface Words {
  /** What a screen reader calls the editor. */
  label: string;
  placeholder: string;
}

// The colours are the site's, so they follow its dark scheme.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--idea)", fontWeight: "600" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.variableName), color: "var(--accent)" },
]);

const theme = EditorView.theme({
  "&": { maxHeight: "55vh", fontSize: "1rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content, .cm-gutter": { minHeight: "min(15rem, 30vh)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--sunken)", border: "none" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "var(--idea-soft) !important" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-lintRange-error": { backgroundColor: "var(--bad-soft)" },
  ".cm-tooltip": { color: "var(--ink)", background: "var(--card)" },
});

export class Code {
  readonly #view: EditorView;

  constructor(host: HTMLElement, source: string, words: Words, actions: Actions) {
    const shortcut = (key: string, act: () => void) => ({ key, run: () => (act(), true) });
    // The site's policy forbids the style element that CodeMirror adds to a page. In a shadow root it needs none.
    const root = host.attachShadow({ mode: "open", delegatesFocus: true });
    this.#view = new EditorView({
      root,
      parent: root,
      doc: source,
      extensions: [
        keymap.of([shortcut("Mod-Enter", actions.run), shortcut("Mod-Shift-Enter", actions.handIn)]),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        [lineNumbers(), history(), drawSelection(), highlightSpecialChars(), placeholder(words.placeholder)],
        [python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
        [syntaxHighlighting(colours), theme],
        EditorView.contentAttributes.of({ "aria-label": words.label }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) actions.changed(this.source);
        }),
      ],
    });
  }

  get source(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set source(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  markLine(number: number, message: string): void {
    const { from, to, text } = this.#line(number);
    const start = from + text.length - text.trimStart().length;
    const mark = setDiagnostics(this.#view.state, [{ from: start, to, severity: "error", message }]);
    this.#view.dispatch(mark);
  }

  clearMarks(): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }

  goToLine(number: number): void {
    this.#view.dispatch({ selection: { anchor: this.#line(number).to }, scrollIntoView: true });
    this.#view.focus();
  }

  #line(number: number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
