/** How WhatsApp names a user who hides their number. */
export const WHATSAPP_USER = /^whatsapp:[A-Z]{2}\.[\w.]+$/;

export interface TwilioSettings {
  accountSid: string;
  authToken: string;
  phoneNumber?: string;
  messagingServiceSid?: string;
  /** The origin that every call goes to, such as `https://api.twilio.com`. */
  apiUrl: string;
  /** Where Twilio reaches us, with no trailing slash. */
  publicUrl: string;
  ownerNumber?: string;
  /** In millionths of a dollar. `smsSegment` is the owner's own, for the number's own country. */
  prices: { smsSegment?: number; mms: number; whatsapp: number; incoming?: number };
}
