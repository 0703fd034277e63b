// Debian's pika and Java clients.
import { existsSync } from 'node:fs';
import { installFromDebian } from '../../scripts/system.ts';

const JAR = '/usr/share/java/amqp-client.jar';
const PIKA = '/usr/lib/python3/dist-packages/pika';
const CLASS_PATH = [JAR, '/usr/share/java/slf4j-api.jar', '/usr/share/java/slf4j-nop.jar'].join(':');

export const commandFor = (file) =>
  file.endsWith('.py')
    ? ['/usr/bin/python3', '-u', '-B', file]
    : ['java', '-XX:TieredStopAtLevel=1', '-cp', CLASS_PATH, file];

export function installClients() {
  const packages = ['python3-pika', 'librabbitmq-client-java', 'libslf4j-java', 'default-jdk-headless'];
  if (![JAR, PIKA, '/usr/bin/javac'].every(existsSync) && !installFromDebian(...packages)) {
    throw new Error(`This needs Debian's ${packages.join(', ')}.`);
  }
}
