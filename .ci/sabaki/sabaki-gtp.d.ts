// The part of @sabaki/gtp that drive.js uses. The package ships no types.
declare module '@sabaki/gtp' {
  export interface Command {
    name: string
    args?: string[]
  }

  export interface Response {
    content: string
    error?: boolean
  }

  export interface Controller {
    on(event: 'stderr', listener: (line: {content: string}) => void): void
    sendCommand(command: Command, subscriber?: (update: {line: string}) => void): Promise<Response>
    stop(): Promise<void>
  }

  export interface Tracker {
    controller: Controller
    state: {history: Command[]}
    knowsCommand(name: string): Promise<boolean>
    sync(state: {komi?: number; boardsize?: number[]; history: Command[]}): Promise<void>
  }

  const gtp: {ControllerStateTracker: {fromController(path: string, args: string[]): Tracker}}
  export default gtp
}
