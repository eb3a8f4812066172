interface ScriptRunner {
  withSuccessHandler(handler: (value: unknown) => void): ScriptRunner;
  withFailureHandler(handler: (error: Error) => void): ScriptRunner;
  call(name: string, argument: string): void;
}

declare const google: { script: { run: ScriptRunner; host: { close(): void } } };

declare module '*.css' {
  const text: string;
  export default text;
}
