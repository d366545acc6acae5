/** The course's first-in, first-out queue: a circular array that doubles when it is full. */
export class Queue<T> {
  private slots: (T | undefined)[];
  private front = 0;
  private size = 0;

  constructor(capacity = 10) {
    if (!Number.isInteger(capacity) || capacity < 1) {
      throw new RangeError(`A queue's capacity is a whole number from 1 up, not ${capacity}`);
    }
    this.slots = new Array<T | undefined>(capacity);
  }

  get length(): number {
    return this.size;
  }

  /** How many items fit before the queue has to grow. */
  get capacity(): number {
    return this.slots.length;
  }

  isEmpty(): boolean {
    return this.size === 0;
  }

  getFront(): T | undefined {
    return this.slots[this.front];
  }

  enqueue(item: T): void {
    if (this.size === this.capacity) {
      this.slots = [...this];
      this.slots.length *= 2;
      this.front = 0;
    }
    this.slots[(this.front + this.size++) % this.capacity] = item;
  }

  /** @throws {RangeError} if the queue is empty. */
  dequeue(): T {
    if (this.isEmpty()) throw new RangeError('dequeue() used on an empty queue');
    const item = this.slots[this.front] as T;
    this.slots[this.front] = undefined;
    this.front = (this.front + 1) % this.capacity;
    this.size--;
    return item;
  }

  /** The items from front to back, left in the queue. */
  *[Symbol.iterator](): IterableIterator<T> {
    for (let i = 0; i < this.size; i++) yield this.slots[(this.front + i) % this.capacity] as T;
  }
}
