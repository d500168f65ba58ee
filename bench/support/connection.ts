import { connect, type Socket } from 'node:net';

/**
 * One kept-alive HTTP connection that makes one request at a time. Node's own client costs about as much
 * as the servers that it would be measuring, and they share the machine with it.
 */
export class Connection {
  private readonly socket: Socket;
  private received: Buffer = Buffer.alloc(0);
  private pending: { resolve(body: string): void; reject(error: Error): void } | null = null;
  private authorization = '';
  token = '';

  constructor(url: string) {
    this.socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port), noDelay: true });
    this.socket.on('data', (chunk: Buffer) => this.receive(chunk));
    this.socket.on('error', (error) => this.pending?.reject(error));
    this.socket.on('close', () => this.pending?.reject(new Error('The connection closed.')));
  }

  static async signedUp(url: string): Promise<Connection> {
    const connection = new Connection(url);
    const { token } = await connection.post<{ token: string }>('/v1/players', {});
    return connection.signIn(token);
  }

  signIn(token: string): this {
    this.token = token;
    this.authorization = `Authorization: Bearer ${token}\r\n`;
    return this;
  }

  /** Anything but a success rejects, so that no refusal is ever counted as work done. */
  async post<T>(path: string, body: object): Promise<T> {
    return JSON.parse(await this.send('POST', path, JSON.stringify(body)));
  }

  async get<T>(path: string): Promise<T> {
    return JSON.parse(await this.send('GET', path, ''));
  }

  close(): void {
    this.socket.destroy();
  }

  private send(method: string, path: string, body: string): Promise<string> {
    const headers = `Host: 127.0.0.1\r\n${this.authorization}Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
    this.socket.write(`${method} ${path} HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    return new Promise((resolve, reject) => (this.pending = { resolve, reject }));
  }

  private receive(chunk: Buffer): void {
    this.received = this.received.length === 0 ? chunk : Buffer.concat([this.received, chunk]);
    const headEnd = this.received.indexOf('\r\n\r\n');
    if (headEnd === -1) return;
    const head = this.received.toString('latin1', 0, headEnd);
    if (this.received.length < headEnd + 4 + Number(/content-length: (\d+)/i.exec(head)?.[1])) return;
    const body = this.received.toString('utf8', headEnd + 4);
    this.received = Buffer.alloc(0);
    if (head.startsWith('HTTP/1.1 2')) this.pending?.resolve(body);
    else this.pending?.reject(new Error(`${head.slice(9, 12)} ${body}`));
  }
}
