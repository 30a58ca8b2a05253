export interface TwilioSettings {
  accountSid: string;
  authToken: string;
  phoneNumber?: string;
  messagingServiceSid?: string;
  /** The origin that every call goes to, such as `https://api.twilio.com`. */
  apiUrl: string;
  /** Where Twilio reaches us, with no trailing slash. */
  publicUrl: string;
}
